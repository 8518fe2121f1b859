use serde_json::json;

use crate::common::home::Home;
use crate::league::club::{Club, import, line, public, table};

#[test]
fn a_pairing_is_started_once_by_its_first_mover_on_the_leagues_terms() {
    let club = Club::playing(&["--game", "homebase", "-o", "map=rivers"]);
    let [ann, bob, cat] = &club.members;
    let to_do = ann.json(&["league", "play", &club.text])["to_do"].clone();
    assert_eq!(
        to_do,
        json!([{"number": 1, "opponent": "bob", "step": "start", "game": null, "overdue": false}])
    );

    let game = ann.json(&["league", "play", "Spring", "1"]);
    assert_eq!([&game["options"]["map"], &game["dice"], &game["invited"]], ["rivers", "sealed", &public(2)]);
    assert_eq!(game["seed"], table(ann, "Spring")["pairings"][0]["seed"]);
    assert_eq!(ann.json(&["league", "play", "Spring", "1"])["id"], game["id"]);
    ann.run(&["forget", game["id"].as_str().unwrap()]).expect(0, &[]);
    assert_eq!(ann.json(&["league", "play", "Spring", "1"])["id"], game["id"]);

    bob.run(&["league", "play", &club.text, "1"]).expect(4, &["for ann to start"]);
    cat.run(&["league", "play", &club.text, "1"]).expect(4, &["between two other members"]);
    cat.run(&["league", "play", &club.rule(&["2", "void"]), "2"]).expect(4, &["decided by a ruling"]);
}

#[test]
fn a_game_names_its_league_and_its_members_with_no_contacts() {
    let club = Club::new();
    let [ann, bob, _] = &club.members;
    let opened = club.open(ann, "1");
    import(bob, &[&club.text, &opened]);
    bob.run(&["show", &opened]).expect(0, &["This game is pairing 1 of the league Spring, ann against bob."]);
    bob.run(&["list"]).expect(0, &["Spring", "ann"]);
    bob.run(&["league", "play", "Spring"]).expect(0, &["play", "start"]);
    assert_eq!(bob.json(&["contact"])["contacts"], json!([]));
}

#[test]
fn a_game_with_the_seed_and_other_terms_says_why_it_does_not_count() {
    let club = Club::new();
    let [ann, bob, _] = &club.members;
    let seed = table(ann, &club.text)["pairings"][0]["seed"].as_str().unwrap().to_owned();
    for (game, opponent, reason) in
        [("draughtagons", 2, "other options"), ("draughtagons2", 3, "not between")]
    {
        let log = line(ann, &["new", game, "--seed", &seed, "--vs", &public(opponent)]);
        ann.run(&["show", &log]).expect(0, &["does not count for pairing 1", reason]);
    }
    assert_eq!(table(ann, "Spring")["left_out"].as_array().unwrap().len(), 2);

    import(bob, &[&club.text]);
    line(bob, &["apply", &club.open(ann, "1"), "A4-A5"]);
    let second = line(ann, &["new", "draughtagons2", "--seed", &seed, "--vs", &public(2)]);
    bob.run(&["show", &second]).expect(0, &["has another game already"]);
}

#[test]
fn putting_a_game_away_does_not_change_the_table() {
    let club = Club::new();
    let [ann, bob, _] = &club.members;
    let won = club.win(ann, bob, "1");
    let before = table(bob, &club.text);
    assert_eq!(before["pairings"][0]["result"], "first");
    bob.run(&["forget", &won]).expect(0, &[]);
    assert_eq!(table(bob, "Spring"), before);
    bob.run(&["league", "show", "Spring", "--out", "league.html"]).expect(0, &[]);
    assert_eq!(table(&Home::new(), bob.path("league.html").to_str().unwrap()), before);
}

#[test]
fn a_member_with_a_new_key_stays_one_row() {
    let club = Club::new();
    let [ann, bob, cat] = &club.members;
    let won = club.win(bob, cat, "3");
    let to_the_lost_key = club.open(ann, "1");
    import(&club.organiser, &[&won, &to_the_lost_key]);

    let new_bob = Home::new();
    let sign_up = line(&new_bob, &["id", "--name", "bob"]);
    let ruling = club.rule(&["--member", "bob", "--key", &sign_up]);
    import(&new_bob, &[&club.text, &ruling]);
    new_bob.refuses(&["league", "play", "Spring", "3"], 5, &["got a new key"]);
    import(ann, &[&ruling]);
    ann.run(&["show", &to_the_lost_key]).expect(0, &["start this game again"]);

    let drawn = {
        let invitation = line(ann, &["league", "play", "Spring", "1"]);
        line(&new_bob, &["apply", &line(ann, &["apply", &invitation, "H8-G7+offer"]), "accept"])
    };
    import(&club.organiser, &[&drawn]);
    let table = table(&club.organiser, "Spring");
    assert_eq!(table["standings"].as_array().unwrap().len(), 3);
    assert_eq!(
        [&table["standings"][0]["name"], &table["standings"][0]["points"]],
        [&json!("bob"), &json!(1.5)]
    );
    assert_eq!(table["members"][1]["keys"], json!([public(2), new_bob.key()]));
}

fn old_mail(text: &str) -> String {
    format!(
        "From: a@example.org\nDate: Mon, 2 Mar 2020 10:00:00 +0000\nMessage-ID: <1@example.org>\n\n{text}\n"
    )
}

#[test]
fn a_turn_is_overdue_by_its_mails_date_and_that_decides_nothing() {
    let club = Club::new();
    let [ann, bob, cat] = &club.members;
    let friendly = line(cat, &["apply", &line(cat, &["new", "draughtagons2", "--vs", &public(2)]), "H8-G7"]);
    let opened = club.open(ann, "1");
    import(bob, &[&old_mail(&friendly).replace("2020", "2015")]);
    import(bob, &[&old_mail(&format!("{}\n{opened}", club.text))]);

    let shown = bob.json(&["league", "show", "Spring"]);
    let late: Vec<_> = shown["overdue"].as_array().unwrap().iter().map(|it| &it["name"]).collect();
    assert_eq!(late, ["bob", "cat", "bob"]);
    assert_eq!(ann.json(&["league", "show", "Spring"])["overdue"], json!([]));
    assert_eq!(table(bob, "Spring"), table(ann, "Spring"));

    let games = bob.json(&["list"])["games"].clone();
    assert_eq!([&games[0]["league"]["name"], &games[0]["overdue"]], [&json!("Spring"), &json!(true)]);
    assert_eq!([&games[1]["league"], &games[1]["overdue"]], [&json!(null), &json!(false)]);
    bob.run(&["list"]).expect(0, &["overdue"]);
    bob.run(&[]).expect(0, &["overdue", "pbm league play"]);
}
