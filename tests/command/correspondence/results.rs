//! What a loser might try in order to undo a result, and what a referee is then told.

use super::{opened, text};
use crate::common::home::Home;
use crate::common::person::stripped;
use serde_json::{Value, json};

fn vector(name: &str) -> Vec<String> {
    let vectors: Vec<Value> = serde_json::from_str(include_str!("../../frozen/choices.json")).unwrap();
    serde_json::from_value(vectors.iter().find(|it| it["name"] == name).unwrap()["texts"].clone()).unwrap()
}

fn copy_of(home: &Home) -> Home {
    let copy = Home::new();
    home.snapshot().iter().for_each(|(path, bytes)| copy.write(&format!("store/{}", path.display()), bytes));
    copy
}

fn news(home: &Home, log: &str) -> Vec<Value> {
    let status = home.json(&["show", log])["status"].clone();
    status["news"].as_array().unwrap().iter().map(|it| it["kind"].clone()).collect()
}

/// Each in turn plays the first legal move. Returns the last message.
fn play_on(players: [&Home; 2], mut log: String, turns: usize) -> String {
    for player in players.into_iter().cycle().take(turns) {
        let first = player.json(&["moves", &log])[0].as_str().unwrap().to_owned();
        log = text(player, &["apply", &log, &first]);
    }
    log
}

#[test]
fn a_win_that_is_only_asked_for_is_no_win_anywhere() {
    let request = &vector("a winning move that is only asked for")[0];
    let anyone = Home::new();
    anyone.run(&["verify", request, "--claim", "result=sun"]).expect(1, &["only a take-back request"]);
    anyone.run(&["verify", request, "--claim", "result=null", "--claim", "to_move=moon"]).expect(0, &[]);
    for command in ["verify", "show", "history"] {
        assert_eq!(anyone.json(&[command, request])["result"], Value::Null, "{command}");
        assert!(!anyone.run(&[command, request]).out.contains("wins"), "{command}");
    }
    anyone.run(&["review", request]).expect(2, &["Only a finished game"]);
    for format in ["svg", "html"] {
        let picture = anyone.run(&["show", request, "--format", format, "--out", "-"]).expect(0, &[]).out;
        assert!(!picture.contains("Sun wins"), "{format}");
    }
    anyone.feed(&["import", "-"], request.as_bytes()).expect(0, &[]);
    assert_eq!(anyone.json(&["standings"])["players"], json!([]));
    Home::with_key(2).run(&["takeback", request, "--agree"]).expect(4, &["would end the game"]);
}

#[test]
fn pbm_asks_for_no_move_that_ends_the_game() {
    let [weak, won] = &vector("a missed win that is signed afterwards")[..] else { panic!() };
    let last_move =
        |log: &str| Home::new().json(&["verify", log])["last_move"]["entry"].as_str().unwrap().to_owned();
    let before = &vector("the decider wins with no consent")[0];
    let ann = Home::with_key(1);
    assert_eq!(ann.log(&["apply", before, &last_move(weak)]), *weak);
    ann.run(&["takeback", before, &last_move(won)]).expect(4, &["would end the game"]);
}

#[test]
fn a_claim_about_the_board_is_checked_against_the_move_that_was_played() {
    let (ann, _, log) = opened();
    let request = text(&ann, &["takeback", &ann.log(&["apply", &log, "K7-K6"]), "J7-J6"]);
    for at in [&[][..], &["--at", "3"]] {
        let verify = |claim| Home::new().run(&[&["verify", &request, "--claim", claim], at].concat());
        verify("J6=white-man").expect(1, &["K7-K6"]);
        verify("K6=white-man").expect(0, &[]);
    }
}

#[test]
fn a_host_who_plays_his_own_second_key_keeps_his_loss_and_gains_no_win() {
    let [lost, second] = &vector("a host who loses, and beats a second guest")[..] else { panic!() };
    let club = Home::new();
    let report = club.run(&["verify", second, lost]).expect(5, &["two different opponents", "won by moon"]);
    assert!(!report.err.contains("no one's fault"), "{}", report.err);
    club.feed(&["import", "-"], format!("{second}\n{lost}").as_bytes()).expect(0, &[]);
    let players = club.json(&["standings"])["players"].clone();
    let tallies: Vec<_> =
        players.as_array().unwrap().iter().map(|it| json!([it["won"], it["lost"]])).collect();
    assert_eq!(tallies, [json!([1, 0]), json!([0, 1])]);
}

#[test]
fn a_lost_game_that_is_put_away_still_counts() {
    let (ann, _, log) = opened();
    let resigned = ann.log(&["resign", &log]);
    let before = [ann.json(&["score"]), ann.json(&["standings"])];
    ann.run(&["forget", &resigned]).expect(0, &[]);
    assert_eq!([ann.json(&["score"]), ann.json(&["standings"])], before);
    assert_eq!((&before[0]["opponents"][0]["lost"], &ann.json(&["list"])["games"]), (&json!(1), &json!([])));
}

#[test]
fn a_restore_brings_back_no_turn_that_was_amended() {
    for (unsent, turns) in [("resign", 0), ("resign", 4), ("J7-J6", 1)] {
        let (ann, bob, log) = opened();
        ann.log(&["apply", &log, unsent]);
        ann.run(&["backup", "saved.json"]).expect(0, &[]);
        let newest = play_on([&bob, &ann], ann.log(&["apply", &log, "K7-K6", "--amend"]), turns);
        let before = ann.json(&["show", &newest]);
        assert_eq!(ann.json(&["restore", "saved.json"])["problems"], json!([]));
        assert_eq!(ann.json(&["show", "draughtagons"]), before);
    }
}

#[test]
fn a_refused_request_stays_refused_however_soon_a_copy_of_the_store_agrees() {
    for turns in [0, 1, 5] {
        let (ann, bob, log) = opened();
        let old = ann.log(&["apply", &log, "K7-K6"]);
        let request = text(&ann, &["takeback", &old, "J7-J6"]);
        bob.run(&["show", &old]).expect(0, &[]);
        bob.run(&["show", &request]).expect(0, &[]);
        let copy = copy_of(&bob);
        let refusal = text(&bob, &["apply", &old, "A5-A6"]);
        assert_eq!(news(&ann, &refusal), ["takeback-refused"]);
        bob.run(&["takeback", &request, "--agree"]).expect(4, &["refusal is final"]);
        let newest = play_on([&ann, &bob], refusal, turns);
        let consent = text(&copy, &["apply", &text(&copy, &["takeback", &request, "--agree"]), "B5-B6"]);
        ann.run(&["apply", &consent, "K7-K6"]).expect(5, &[]);
        assert_eq!(ann.json(&["export", "draughtagons"])["log"], stripped(&newest));
    }
}

#[test]
fn the_export_of_a_winner_who_was_refused_a_take_back_clears_her() {
    let (ann, bob, log) = opened();
    let old = ann.log(&["apply", &log, "K7-K6"]);
    let request = stripped(&text(&ann, &["takeback", &old, "J7-J6"]));
    let resigned = text(&bob, &["resign", &play_on([&bob, &ann], old, 2)]);
    let export = text(&ann, &["export", &resigned]);
    Home::new().run(&["verify", &stripped(&export), &request]).expect(5, &["two different moves"]);
    Home::new().run(&["verify", &export, &request, "--claim", "result=white"]).expect(0, &["request"]);
}

#[test]
fn an_answer_that_crosses_a_request_decides_nothing_and_the_asker_hears_what_does() {
    for (decision, told) in [
        (&["takeback", "draughtagons", "--agree"][..], "takeback-agreed"),
        (&["export", "draughtagons"], "takeback-refused"),
    ] {
        let (ann, bob, log) = opened();
        let old = ann.log(&["apply", &log, "K7-K6"]);
        let request = text(&ann, &["takeback", &old, "J7-J6"]);
        let answer = bob.log(&["apply", &old, "A5-A6"]);
        assert_eq!(news(&ann, &answer), ["takeback-open"]);
        bob.run(&["show", &request]).expect(0, &["asks to take back"]);
        assert_eq!(news(&ann, &text(&bob, decision)), [told]);
    }
}

#[test]
fn one_guest_on_two_devices_is_one_player_in_one_game() {
    let host = Home::with_key(1);
    let invitation = host.log(&["apply", &host.log(&["new", "windmills"]), "A1"]);
    let answers = [(); 2].map(|()| Home::with_key(2).log(&["apply", &invitation, "E6"]));
    assert_eq!(answers[0], answers[1]);

    // An earlier release draws a new salt each time.
    let [twin, answered] = &vector("one guest, one move and two salts")[..] else { panic!() };
    assert_eq!(Home::new().json(&["verify", twin, answered])["relation"], "second-extends");
    let [host, guest] = [1, 2].map(Home::with_key);
    guest.run(&["show", twin]).expect(0, &[]);
    assert!(guest.log(&["apply", answered, "E1"]).contains("A1,E6,A2,E1/"));
    host.run(&["show", answered]).expect(0, &[]);
    host.run(&["show", twin]).expect(0, &["is old"]);
    assert_eq!(host.json(&["list"])["games"][0]["status"]["label"], "their turn");
}

#[test]
fn a_made_up_request_leaves_the_game_waiting_for_the_asker() {
    let [ann, bob, club] = [1, 2, 3].map(Home::with_key);
    for (name, home) in [("ann", &ann), ("bob", &bob)] {
        club.run(&["contact", name, &home.key()]).expect(0, &[]);
    }
    let league = text(&club, &["league", "new", "Cup", "--game", "windmills", "--players", "ann,bob"]);
    let log = play_on([&ann, &bob], text(&ann, &["league", "play", &league, "1"]), 2);
    let made_up = text(&ann, &["takeback", &ann.log(&["apply", &log, "E1"]), "E2"]);
    let mail = format!(
        "From: ann@example.org\nTo: club@example.org\nMessage-ID: <1@example.org>\nDate: Mon, 1 Jan 2024 10:00:00 +0000\nReceived: by example.org; Mon, 1 Jan 2024 10:00:00 +0000\nSubject: Cup\n\n{made_up}\n"
    );
    club.feed(&["import", "-"], mail.as_bytes()).expect(0, &[]);
    assert_eq!(club.json(&["league", "show", "Cup"])["overdue"][0]["name"], "ann");
}

#[test]
fn a_backup_warns_of_each_damaged_file_and_restores_the_rest() {
    let (ann, bob, log) = opened();
    ann.run(&["contact", "bob", &bob.key()]).expect(0, &[]);
    ann.run(&["note", &log, "Watch the flank"]).expect(0, &[]);
    let id = ann.json(&["show", &log])["id"].as_str().unwrap().to_owned();
    for file in [
        "settings.json".to_owned(),
        "contacts.json".to_owned(),
        format!("extras/{id}.json"),
        format!("games/{id}.json"),
    ] {
        let (damaged, new_machine) = (copy_of(&ann), Home::new());
        damaged.write(&format!("store/{file}"), "{\"format\": 1, \"na");
        let backup = damaged.run(&["backup", "-"]).expect(0, &["warning:", "leave that file out"]).out;
        new_machine.feed(&["restore", "-"], backup.as_bytes()).expect(0, &[&file, "left out"]);
        assert_eq!(new_machine.key(), ann.key());
        let games = new_machine.run(&["list", "--json"]);
        assert_eq!((games.json()["games"] == json!([]), games.err.as_str()), (file.starts_with("games"), ""));
    }
}

#[test]
fn a_referee_is_told_which_file_has_which_move_who_signed_both_and_what_follows() {
    let [twice, answered] = &vector("one guest with two first moves")[..] else { panic!() };
    let referee = Home::new();
    referee.write("monday.txt", twice);
    referee.write("tuesday.txt", answered);
    referee.run(&["contact", "Bob", &Home::with_key(2).key()]).expect(0, &[]);
    let told = [
        "The player of moon (Bob) has signed two different moves for turn 2.",
        "monday.txt has E5, which sun has not answered.",
        "tuesday.txt has E6, which sun answered.",
        "The game has not ended. It goes on with E6.",
    ];
    referee.run(&["verify", "monday.txt", "tuesday.txt"]).expect(5, &told);
    referee.write("cut.txt", &answered[..answered.len() - 30]);
    referee.run(&["verify", "monday.txt", "cut.txt"]).expect(3, &["cut.txt: "]);
    referee.run(&["verify", &answered[..answered.len() - 30], twice]).expect(3, &["The first log: "]);

    let [weak, won] = &vector("a missed win that is signed afterwards")[..] else { panic!() };
    referee.run(&["verify", weak, won]).expect(5, &["Ask the player of moon", "pbm export"]);
}
