use serde_json::{Value, json};

use crate::common::home::Home;
use crate::league::club::{line, public, table};

fn sign_up(number: u8, name: &str) -> String {
    line(&Home::with_key(number), &["id", "--name", name])
}

fn contacts(home: &Home) -> Value {
    let all = home.json(&["contact"])["contacts"].clone();
    all.as_array().unwrap().iter().map(|it| json!([it["name"], it["key"]])).collect()
}

#[test]
fn id_gives_the_line_and_still_prints_the_key_alone() {
    let home = Home::with_key(1);
    assert!(home.json(&["id"])["sign_up"].is_null());
    let line = line(&home, &["id", "--name", "Zoë"]);
    assert!(line.starts_with("Zoë signs up: ") && line.contains(&public(1)), "{line}");
    assert_eq!(home.run(&["id"]).expect(0, &[&line]).out, public(1) + "\n");
    assert_eq!(home.json(&["id"])["sign_up"], line);
}

#[test]
fn contact_and_import_read_it_and_an_organiser_can_play_too() {
    let organiser = Home::with_key(9);
    organiser.run(&["contact", &sign_up(1, "Zoë")]).expect(0, &["Zoë"]);
    organiser.run(&["contact", "Robert", &sign_up(2, "Bob")]).expect(0, &[]);
    let own = line(&organiser, &["id", "--name", "Org"]);
    let mail = format!("From: cat@example.org\n\n{}\n> {}\n> {own}\n", sign_up(3, "Cat"), sign_up(2, "Bob"));
    organiser.feed(&["import", "-"], mail.as_bytes()).expect(0, &["Cat has signed up"]);
    assert_eq!(contacts(&organiser), json!([["Cat", public(3)], ["Robert", public(2)], ["Zoë", public(1)]]));

    line(&organiser, &["league", "new", "Cup", "--game", "windmills2", "--players", "org, zoë"]);
    assert_eq!(table(&organiser, "cup")["members"][0], json!({"name": "Org", "keys": [public(9)]}));
}

#[test]
fn two_keys_that_claim_one_name_are_reported() {
    let (one, other) = (sign_up(1, "Ann"), sign_up(2, "ANN"));
    let words = ["Two keys claim the name", &public(1)[..16], &public(2)[..16]];
    let organiser = Home::new();
    organiser.feed(&["import", "-"], format!("{one}\n{other}").as_bytes()).expect(2, &words);
    assert_eq!(contacts(&organiser), json!([]));

    organiser.run(&["contact", &one]).expect(0, &[]);
    organiser.refuses(&["contact", &other], 2, &words);
    assert_eq!(contacts(&organiser), json!([["Ann", public(1)]]));
}

#[test]
fn a_sign_up_cannot_take_a_name_that_is_known_or_looks_like_one() {
    let organiser = Home::with_key(9);
    line(&organiser, &["id", "--name", "Olga"]);
    organiser.run(&["contact", &sign_up(1, "Zo\u{eb}")]).expect(0, &[]);
    organiser.run(&["contact", "Shorty", &sign_up(3, "Bill")]).expect(0, &[]);
    let bob = Home::with_key(2);
    line(&bob, &["id", "--name", "Bob"]);
    let invitation = line(&bob, &["new", "draughtagons2", "--vs", &public(9)]);
    organiser.run(&["show", &line(&bob, &["apply", &invitation, "H8-G7"])]).expect(0, &["Bob"]);
    for name in ["olga", "0lga", "Zoe\u{308}", "bob", "\u{412}\u{43e}b", "B o b", "BiII", "\u{ff22}ill"] {
        organiser.refuses(&["contact", &sign_up(5, name)], 2, &["was not added"]);
    }
    assert_eq!(organiser.json(&["new", "draughtagons2", "--vs", "bob"])["invited"], public(2));
    assert_eq!(organiser.json(&["new", "draughtagons2", "--vs", "zoe\u{308}"])["invited"], public(1));
}

#[test]
fn a_league_lists_the_names_of_the_sign_ups_with_their_commas() {
    let organiser = Home::with_key(9);
    organiser.run(&["contact", "Slowcoach", &sign_up(1, "Ann")]).expect(0, &[]);
    for (number, name) in [(2, "Smith, Bob"), (3, "Cat")] {
        organiser.run(&["contact", &sign_up(number, name)]).expect(0, &[]);
    }
    let new = ["league", "new", "Cup", "--game", "windmills2", "--players"];
    let league = organiser.json(&[&new[..], &["slowcoach,Smith, Bob,cat"]].concat());
    let names: Vec<_> = league["members"].as_array().unwrap().iter().map(|it| &it["name"]).collect();
    assert_eq!(names, ["Ann", "Smith, Bob", "Cat"]);

    organiser.run(&["contact", &sign_up(4, "ann,cat")]).expect(0, &[]);
    organiser.refuses(&[&new[..], &["ann,cat"]].concat(), 2, &["could mean"]);
    line(&organiser, &[&new[..], &[&format!("{},cat", public(1))]].concat());
}
