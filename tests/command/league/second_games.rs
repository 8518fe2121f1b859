use serde_json::Value;

use crate::common::home::{Home, finished};
use crate::league::club::{Club, import, line, public, table};

/// The first pairing for a reader of these messages, which must not depend on their order.
fn first_pairing(club: &Club, messages: &[&str]) -> Value {
    let [forwards, backwards] = [Home::new(), Home::new()];
    for (reader, order) in
        [(&forwards, messages.to_vec()), (&backwards, messages.iter().rev().copied().collect())]
    {
        import(reader, &[&club.text]);
        order.into_iter().for_each(|message| import(reader, &[message]));
    }
    assert_eq!(table(&forwards, "Spring"), table(&backwards, "Spring"));
    table(&forwards, "Spring")["pairings"][0].clone()
}

fn seed(club: &Club) -> String {
    table(&club.organiser, "Spring")["pairings"][0]["seed"].as_str().unwrap().to_owned()
}

#[test]
fn every_device_and_every_run_gives_one_invitation() {
    let club = Club::playing(&["--game", "homebase"]);
    let ann = &club.members[0];
    let play = ["league", "play", &club.text, "1"];
    let runs = [0, 1].map(|_| ann.command(&play).spawn().unwrap());
    let invitation = line(&Home::with_key(1), &play);
    for run in runs {
        assert_eq!(finished(run).expect(0, &[]).out.trim_end(), invitation);
    }
}

#[test]
fn a_loser_who_starts_again_is_refused_and_gains_nothing() {
    let club = Club::new();
    let [ann, bob, _] = &club.members;
    import(bob, &[&club.text]);
    let lost = line(ann, &["apply", &line(bob, &["apply", &club.open(ann, "1"), "A4-A5"]), "resign"]);
    import(bob, &[&lost]);
    bob.run(&["forget", &lost]).expect(0, &[]);
    let new = ["new", "draughtagons2", "--seed", &seed(&club), "--vs", &public(2)];
    ann.refuses(&new, 4, &["another game"]);

    let elsewhere = Home::with_key(1);
    let second = line(&elsewhere, &["apply", &line(&elsewhere, &new), "H8-G7"]);
    bob.run(&["apply", &second, "A4-A5"]).expect(4, &["another game"]);
    import(bob, &[&second]);
    assert_eq!(bob.json(&["list"])["games"][0]["your_turn"], false);
    let won = line(&Home::with_key(2), &["apply", &second, "resign"]);
    assert_eq!(first_pairing(&club, &[&lost, &won])["result"], "second");
}

#[test]
fn a_loser_gains_nothing_by_answering_the_old_invitation_with_the_old_key() {
    for answer in ["accept", "A4-A5"] {
        let club = Club::new();
        let [ann, old_bob, _] = &club.members;
        let old = line(ann, &["apply", &line(ann, &["league", "play", &club.text, "1"]), "H8-G7+offer"]);
        let ruling = club.rule(&["--member", "bob", "--key", &public(7)]);
        import(ann, &[&ruling]);
        let lost = club.win(ann, &Home::with_key(7), "1");
        let late = line(old_bob, &["apply", &old, answer]);
        assert_eq!(first_pairing(&club, &[&ruling, &lost, &late])["result"], "first");
        import(ann, &[&lost]);
        ann.run(&["apply", &late, "H9-G9"]).expect(4, &[]);
    }
}

#[test]
fn a_draw_from_a_spare_invitation_does_not_end_the_game_that_is_being_played() {
    let club = Club::new();
    let [ann, bob, _] = &club.members;
    let new = ["new", "draughtagons2", "--seed", &seed(&club), "--vs", &public(2)];
    let spare = line(ann, &["apply", &line(ann, &new), "H8-G7+offer"]);
    let opened = line(ann, &["apply", &line(ann, &new), "H8-G7"]);
    import(ann, &[&club.text]);
    let played = line(ann, &["apply", &line(bob, &["apply", &opened, "D1-E1"]), "H9-G9"]);
    let drawn = line(bob, &["apply", &spare, "accept"]);
    assert!(first_pairing(&club, &[&played, &drawn])["result"].is_null());
    import(ann, &[&drawn]);
    line(ann, &["apply", &line(bob, &["apply", &played, "D2-E2"]), "--bot", "--nodes", "1"]);
}

#[test]
fn a_resigned_invitation_makes_room_for_another() {
    let club = Club::new();
    let [ann, bob, _] = &club.members;
    let resigned = line(ann, &["apply", &line(ann, &["league", "play", &club.text, "1"]), "resign"]);
    assert_eq!(ann.json(&["league", "play", "Spring"])["to_do"][0]["step"], "start");
    let pairing = first_pairing(&club, &[&resigned, &club.win(ann, bob, "1")]);
    assert_eq!([&pairing["state"], &pairing["result"]], ["played", "first"]);
}
