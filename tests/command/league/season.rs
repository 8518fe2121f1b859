use serde_json::{Value, json};

use crate::common::home::Home;
use crate::league::club::{Club, import, line, organiser_of, public, table};

fn results(home: &Home) -> Value {
    table(home, "Spring")["pairings"].as_array().unwrap().iter().map(|it| it["result"].clone()).collect()
}

#[test]
fn a_ruling_closes_the_game_until_it_is_lifted() {
    let club = Club::new();
    let [ann, bob, _] = &club.members;
    let opened = club.open(ann, "1");
    club.organiser.refuses(&["league", "rule", "Spring", "1", "played"], 2, &["no ruling to lift"]);
    import(bob, &[&club.rule(&["1", "ann"]), &opened, &club.text]);
    assert_eq!(bob.json(&["list"])["games"][0]["your_turn"], false);
    bob.run(&["list"]).expect(0, &["closed by a ruling"]);
    bob.refuses(&["apply", &opened, "A4-A5"], 4, &["won by ann", "closed"]);
    bob.refuses(&["resign", &opened], 4, &["closed"]);

    import(bob, &[&club.rule(&["1", "played"])]);
    assert_eq!(bob.json(&["list"])["games"][0]["your_turn"], true);
    line(bob, &["apply", &opened, "resign"]);
    let pairing = &table(bob, "Spring")["pairings"][0];
    assert_eq!([&pairing["state"], &pairing["rulings"][1]["result"]], ["played", "played"]);
}

#[test]
fn a_ruling_from_a_backup_closes_the_game_too() {
    let club = Club::new();
    let [ann, bob, _] = &club.members;
    import(bob, &[&club.text, &club.open(ann, "1"), &club.rule(&["1", "void"])]);
    let restored = Home::new();
    restored.write("backup", bob.run(&["backup", "-"]).expect(0, &[]).out);
    restored.run(&["restore", "backup"]).expect(0, &[]);
    restored.run(&["list"]).expect(0, &["closed by a ruling"]);
}

#[test]
fn a_member_who_leaves_keeps_their_results_only_with_half_of_them() {
    let club = Club::new();
    let [ann, bob, _] = &club.members;
    import(&club.organiser, &[&club.win(ann, bob, "1")]);
    club.rule(&["--member", "ann", "--withdraw"]);
    assert_eq!(results(&club.organiser), json!(["first", "first", null]));
    club.organiser.refuses(&["league", "rule", "Spring", "--member", "ann", "--withdraw"], 2, &["already"]);

    let club = Club::playing(&["--game", "draughtagons2", "--double"]);
    let [ann, bob, _] = &club.members;
    import(&club.organiser, &[&club.win(ann, bob, "1")]);
    club.rule(&["--member", "ann", "--withdraw"]);
    assert_eq!(results(&club.organiser), json!(["void", "void", null, "void", "void", null]));
    club.organiser.run(&["league", "show", "Spring"]).expect(0, &["ann withdraws with fewer than half"]);
}

#[test]
fn a_late_member_changes_no_earlier_pairing() {
    let club = Club::playing(&["--game", "draughtagons2", "--double"]);
    let before = table(&club.organiser, "Spring")["pairings"].as_array().unwrap().clone();
    let dan = Home::with_key(4);
    let sign_up = line(&dan, &["id", "--name", "Dan, Jr"]);
    let added = club.rule(&["--member", "the tall one", "--add", "--key", &sign_up]);
    let after = table(&dan, &added);
    assert_eq!(after["members"][3]["name"], "Dan, Jr");
    assert_eq!(after["pairings"].as_array().unwrap().len(), 12);
    assert_eq!(after["pairings"].as_array().unwrap()[..6], before);
    import(&club.members[0], &[&added]);
    let won = club.win(&club.members[0], &dan, "7");
    import(&club.organiser, &[&won]);
    assert_eq!(results(&club.organiser)[6], "first");

    for (name, key, reason) in
        [("eve", 1, "ann's already"), ("ANN", 5, "twice"), ("\u{430}nn", 5, "look alike")]
    {
        let add = ["league", "rule", "Spring", "--member", name, "--add", "--key", &public(key)];
        club.organiser.refuses(&add, 2, &[reason]);
    }
    let both = club.rule(&["--member", "eve", "--add", "--key", &public(5)]);
    let only_the_last = &both[both.rfind("pbmleague1").unwrap()..];
    let reader = Home::new();
    import(&reader, &[&club.text, only_the_last]);
    reader.run(&["league", "show", "Spring"]).expect(0, &["not whole", "needs an earlier ruling"]);
    assert_eq!(table(&reader, "Spring")["pairings"], json!(before));
}

#[test]
fn a_league_ends_with_its_winners() {
    let club = Club::new();
    club.rule(&["1", "ann"]);
    club.rule(&["2", "draw"]);
    assert_eq!(table(&club.organiser, "Spring")["winners"], json!([]));
    club.rule(&["3", "bob"]);
    club.organiser.run(&["league", "show", "Spring"]).expect(0, &["The league is over, and ann has won it."]);
    club.rule(&["3", "cat"]);
    assert_eq!(table(&club.organiser, "Spring")["winners"], json!(["ann", "cat"]));
}

#[test]
fn a_league_is_put_away_until_it_is_asked_for() {
    let club = Club::new();
    let ann = &club.members[0];
    let id = table(ann, &club.text)["id"].as_str().unwrap()[..8].to_owned();
    ann.run(&["forget", "spring"]).expect(0, &["put away", &id]);
    import(ann, &[&club.text]);
    assert!(!ann.run(&[]).expect(0, &[]).out.contains("Spring"));
    ann.refuses(&["league", "show", "Spring"], 3, &["put away", &id]);

    let new = ["league", "new", "Spring", "--game", "windmills2", "--players", "ann,bob"];
    import(ann, &[&line(&club.organiser, &new)]);
    assert_eq!(table(ann, "Spring")["game"], "windmills2");
    table(ann, &id);
    ann.refuses(&["league", "show", "Spring"], 3, &["any of these"]);
}

#[test]
fn a_spreadsheet_gets_no_formula() {
    let organiser = organiser_of(&["=1+1", "Smith, \"J\"", "@sum"]);
    line(
        &organiser,
        &["league", "new", "Cup", "--game", "windmills2", "--players", "=1+1,Smith, \"J\",@sum"],
    );
    line(&organiser, &["league", "rule", "Cup", "1", "draw"]);
    let expected = "place,name,points,tie_break,'=1+1,\"Smith, \"\"J\"\"\",'@sum\n\
                    1,'=1+1,0.5,0.25,,0.5,\n1,\"Smith, \"\"J\"\"\",0.5,0.25,0.5,,\n3,'@sum,0,0,,,\n";
    assert_eq!(organiser.run(&["league", "show", "Cup", "--format", "csv"]).expect(0, &[]).out, expected);
    organiser.run(&["league", "show", "Cup", "--out", "cup.csv"]).expect(0, &[]);
    assert_eq!(std::fs::read_to_string(organiser.path("cup.csv")).unwrap(), expected);
}

#[test]
fn to_look_at_the_game_of_two_others_puts_it_in_the_table() {
    let club = Club::new();
    let [ann, bob, cat] = &club.members;
    import(cat, &[&club.text]);
    cat.run(&["show", &club.win(ann, bob, "1")]).expect(0, &[]);
    assert_eq!(results(cat)[0], "first");
}
