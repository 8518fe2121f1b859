use serde_json::json;

use crate::common::home::Home;
use crate::league::club::{Club, import, line, organiser_of, public, table};

const NEW: [&str; 6] = ["league", "new", "Spring", "--game", "draughtagons2", "--players"];

#[test]
fn everyone_meets_everyone_with_balanced_sides_up_to_the_limit() {
    let names: Vec<String> = (0..33).map(|number| format!("{number:é>40}")).collect();
    let organiser = organiser_of(&names.iter().map(String::as_str).collect::<Vec<_>>());
    for count in [2, 5, 16, 32] {
        let league = organiser.json(&[&NEW[..], &[&names[..count].join(",")]].concat());
        let pairings = league["pairings"].as_array().unwrap();
        for name in &names[..count] {
            let [first, second] =
                ["first", "second"].map(|side| pairings.iter().filter(|it| it[side] == **name).count());
            assert!(
                first + second == count - 1 && first.abs_diff(second) <= 1,
                "{first} and {second} of {count}"
            );
        }
        assert_eq!(table(&Home::new(), league["text"].as_str().unwrap())["pairings"], league["pairings"]);
    }
    organiser.refuses(&[&NEW[..], &[&names.join(",")]].concat(), 2, &["2 to 32 members"]);
}

#[test]
fn a_bad_plan_signs_nothing() {
    let organiser = organiser_of(&["ann", "bob", "void"]);
    for (rest, words) in [
        (&["ann,bob,ANN"][..], "ann is a member twice"),
        (&["ann"], "2 to 32"),
        (&["ann,eve"], "no contact \"eve\""),
        (&["ann,void"], "the member void"),
        (&["ann,bob", "--days", "0"], "--days"),
        (&["ann,bob", "-o", "map=rivers"], "no option"),
    ] {
        organiser.refuses(&[&NEW[..], rest].concat(), 2, &[words]);
    }
}

#[test]
fn two_leagues_with_one_name_are_told_apart_by_their_ids() {
    let club = Club::new();
    let [one, other] = [club.text.clone(), line(&club.organiser, &[&NEW[..], &["ann,bob,cat"]].concat())]
        .map(|text| table(&club.organiser, &text));
    assert_ne!(one["pairings"][0]["seed"], other["pairings"][0]["seed"]);
    let [id, other_id] = [&one, &other].map(|it| &it["id"].as_str().unwrap()[..8]);
    club.organiser.refuses(&["league", "show", "spring"], 3, &[id, other_id]);
    assert_eq!(table(&club.organiser, id), one);
    club.organiser.refuses(&["league", "show", "Autumn"], 3, &["no league \"Autumn\""]);
}

#[test]
fn a_ruling_is_shown_beside_the_result_that_was_played() {
    let club = Club::new();
    let [ann, bob, _] = &club.members;
    let won = club.win(ann, bob, "1");
    let rulings = [club.rule(&["1", "draw"]), club.rule(&["1", "BOB"])];
    import(ann, &[&rulings[1], &won, &rulings[0]]);
    let words = "played, and won by ann; ruled won by bob (ruling 2); ruled drawn (ruling 1, which a later ruling replaces)";
    ann.run(&["league", "show", "Spring"]).expect(0, &[words, "1r", "0r"]);
    assert_eq!(
        table(ann, "Spring")["standings"][0],
        json!({"place": 1, "name": "bob", "points": 1.0, "tie_break": 0.0})
    );
    ann.run(&["show", &won]).expect(0, &["The organiser has ruled it won by bob"]);
}

#[test]
fn only_the_organiser_rules_and_only_on_what_the_league_has() {
    let club = Club::new();
    let ann = &club.members[0];
    import(ann, &[&club.text]);
    ann.refuses(&["league", "rule", "Spring", "1", "ann"], 4, &["Only the organiser"]);
    for (words, reason) in [
        (&["4", "ann"][..], "pairings 1 to 3"),
        (&["0", "ann"], "pairings 1 to 3"),
        (&["1", "cat"], "goes to ann or bob"),
        (&["1"], "required"),
        (&["--member", "eve", "--key", &public(7)], "no member \"eve\""),
        (&["--member", "ann", "--key", &public(2)], "bob's already"),
        (&["--member", "ann", "--key", &public(1)], "ann's already"),
    ] {
        club.organiser.refuses(&[&["league", "rule", "Spring"], words].concat(), 2, &[reason]);
    }
}

#[test]
fn one_serial_on_two_machines_is_the_organisers_fault() {
    let club = Club::new();
    let elsewhere = line(&Home::with_key(99), &["league", "rule", &club.text, "1", "bob"]);
    club.rule(&["1", "ann"]);
    let shown = club.organiser.run(&["league", "show", &elsewhere]);
    shown.expect(0, &["made a mistake: two different rulings"]);
    assert!(table(&club.organiser, "Spring")["pairings"][0]["result"].is_null());
}

#[test]
fn rulings_at_the_same_moment_get_different_serials() {
    let club = Club::new();
    let start =
        |number| club.organiser.command(&["league", "rule", "Spring", number, "draw"]).spawn().unwrap();
    for child in ["1", "2", "3"].map(start) {
        crate::common::home::finished(child).expect(0, &[]);
    }
    let table = table(&club.organiser, "Spring");
    assert_eq!(table["notes"], json!([]));
    assert!(table["pairings"].as_array().unwrap().iter().all(|pairing| pairing["result"] == "draw"));
}

#[test]
fn a_backup_and_an_export_carry_the_league_with_its_rulings() {
    let club = Club::new();
    club.rule(&["2", "cat"]);
    let expected = table(&club.organiser, "Spring");
    assert_eq!(table(&Home::new(), &line(&club.organiser, &["export", "Spring"])), expected);

    let restored = Home::new();
    restored.write("backup", club.organiser.run(&["backup", "-"]).expect(0, &[]).out);
    restored.run(&["restore", "backup"]).expect(0, &[]);
    let once = restored.snapshot();
    restored.run(&["restore", "backup"]).expect(0, &[]);
    assert_eq!(restored.snapshot(), once);
    assert_eq!(table(&restored, "Spring"), expected);
    assert_eq!(restored.json(&["league", "rule", "Spring", "2", "void"])["serial"], 2);
}

#[test]
fn a_damaged_ruling_in_the_store_is_named() {
    let club = Club::new();
    club.rule(&["2", "cat"]);
    let is_ruling = |bytes: &[u8]| String::from_utf8_lossy(bytes).contains(",ruling,");
    let (path, bytes) = club.organiser.snapshot().into_iter().find(|(_, bytes)| is_ruling(bytes)).unwrap();
    let flipped = String::from_utf8(bytes).unwrap().replace(",0002,fin", ",0003,fin");
    club.organiser.write(&format!("store/{}", path.display()), flipped);
    let name = path.file_name().unwrap().to_str().unwrap();
    club.organiser.run(&["league", "show", "Spring"]).expect(0, &["warning", name, "damaged"]);
}
