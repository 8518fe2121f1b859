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
