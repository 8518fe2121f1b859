//! Lines, resigning, take-backs, trying out, rematches and standings, on the command line.

mod results;

use crate::common::cheats::windmills;
use crate::common::games::key;
use crate::common::home::Home;
use crate::common::person::stripped;
use serde_json::json;

/// The one line of standard output: a log with any riders.
#[track_caller]
fn text(home: &Home, arguments: &[&str]) -> String {
    home.run(arguments).expect(0, &[]).out.trim_end().to_owned()
}

/// Draughtagons after `G7-F6,E5xG7`.
fn opened() -> (Home, Home, String) {
    let (ann, bob) = (Home::with_key(1), Home::with_key(2));
    let first = ann.log(&["apply", &ann.log(&["new", "draughtagons", "-o", "men=25"]), "G7-F6"]);
    let reply = bob.log(&["apply", &first, "E5xG7"]);
    (ann, bob, reply)
}

#[test]
fn a_line_is_shown_before_the_move_and_answers_it() {
    let (ann, bob, log) = opened();
    let state = ann.json(&["apply", &log, "K7-K6", "--if", "A5-A6,J7-J6", "--if", "b5b6, i7i6"]);
    let moved = state["text"].as_str().unwrap();
    assert_eq!(state["log"], stripped(moved));
    assert_eq!(state["riders"][1], json!({"kind": "line", "side": "white", "turns": ["B5-B6", "I7-I6"]}));
    assert_eq!(state["code"], bob.json(&["verify", &stripped(moved)])["code"]);
    assert_eq!(text(&ann, &["export", "draughtagons"]), moved);

    bob.run(&["show", moved]).expect(0, &["if A5-A6 then J7-J6"]);
    let answered = bob.run(&["apply", moved, "A5-A6"]).expect(0, &["their answer J7-J6", "Your move"]).log();
    assert!(answered.contains("A5-A6,J7-J6/"));
}

#[test]
fn a_promise_is_kept_when_the_move_comes_back_without_it() {
    let (ann, bob, log) = opened();
    let moved = text(&ann, &["apply", &log, "K7-K6", "--if", "A5-A6,J7-J6"]);
    let reply = bob.log(&["apply", &stripped(&moved), "A5-A6"]);
    ann.run(&["apply", &reply, "I7-I6"]).expect(5, &["J7-J6, as a conditional move", "pbm export"]);
    assert!(text(&ann, &["export", "draughtagons"]).contains("A5-A6,J7-J6/"));
    assert!(text(&ann, &["export", &reply]).contains("A5-A6,J7-J6/"));
}

#[test]
fn a_line_is_refused_with_sealed_dice_for_that_reason() {
    let run = Home::with_key(1).run(&["apply", &windmills()[2].to_string(), "A6", "--if", "E1,A2"]);
    assert_eq!(run.expect(4, &["sealed dice"]).out, "");
}

#[test]
fn riders_count_towards_the_length_at_which_a_log_is_packed_or_too_long() {
    let (ann, _, log) = opened();
    let line = |first: &str| format!("{first},J7-J6,E1-F1,I7-I6,E2-F2,G9-F9,E3-F3,G10-F10");
    let lines = ["A5-A6", "B5-B6", "C5-C6"].map(line);
    let flags: Vec<&str> = lines.iter().flat_map(|line| ["--if", line]).collect();
    let run = ann.run(&[&["apply", &log, "K7-K6"], &flags[..]].concat()).expect(0, &["warning:", "2,000"]);
    assert!(run.out.contains("/packed:3/") && run.out.ends_with(",fin\n"));
}

#[test]
fn a_resignation_out_of_turn_shows_in_the_result_the_list_and_the_score() {
    let (ann, bob, log) = opened();
    let resigned = text(&bob, &["resign", &log]);
    Home::new().run(&["verify", &resigned, "--claim", "result=white"]).expect(0, &["signed by black"]);
    ann.run(&["show", &resigned]).expect(0, &["black resigned"]);
    ann.run(&["list"]).expect(0, &["you won"]);
    assert_eq!(ann.json(&["score"])["opponents"][0]["won"], 1);
    ann.refuses(&["apply", &log, "K7-K6"], 4, &["game is over"]);
}

#[test]
fn a_take_back_is_a_request_until_it_is_agreed_and_names_no_one() {
    let (ann, bob, log) = opened();
    let old = ann.log(&["apply", &log, "K7-K6"]);
    bob.run(&["show", &old]).expect(0, &[]);
    let request = text(&ann, &["takeback", &old, "J7-J6"]);
    bob.run(&["show", &request]).expect(0, &["J7-J6 in place of K7-K6", "--agree"]);
    bob.refuses(&["apply", &request, "A5-A6"], 5, &["take back turn 3"]);
    bob.run(&["list"]).expect(0, &["take-back asked"]);
    let anyone = Home::new();
    assert_eq!(anyone.json(&["verify", &old, &request])["relation"], "takeback-request");
    anyone.write("asked.txt", format!("{old}\n\n{request}"));
    assert!(!anyone.run(&["import", "asked.txt"]).expect(0, &["take back"]).err.contains("fork"));

    bob.run(&["takeback", &request, "--agree"]).expect(0, &[]);
    let reply = text(&bob, &["apply", "draughtagons", "A5-A6"]);
    assert_eq!(anyone.json(&["verify", &old, &reply])["relation"], "takeback");
    ann.run(&["history", &reply]).expect(0, &["3. white J7-J6\n    a take-back, agreed: in place of K7-K6"]);
    assert!(text(&ann, &["apply", &format!("{reply}\n> {old}"), "K7-K6"]).contains("J7-J6,A5-A6,K7-K6/"));
}

#[test]
fn try_plays_both_sides_and_signs_nothing() {
    let (ann, _, log) = opened();
    let state = ann.json(&["try", &log, "h7xf7,D4-E5"]);
    assert_eq!(
        [&state["tried"], &state["turns"], &state["log"]],
        [&json!(["H7xF7", "D4-E5"]), &json!(4), &json!(null)]
    );
    assert_eq!(ann.json(&["try", &log, "K7-K6", "--at", "0"])["board"]["G7"], "white-man");
    ann.refuses(&["try", &log, "H7xF7,H8-G7"], 4, &["move number 2"]);
    ann.run(&["try", &log, "H7xF7", "--out", "line.svg"]).expect(0, &["Wrote"]);
    ann.log(&["apply", &log, "K7-K6"]);
}

#[test]
fn try_makes_up_sealed_rolls_whoever_asks_and_says_so() {
    let log = windmills()[4].to_string();
    let state = Home::with_key(1).json(&["try", &log, "A2,E2"]);
    assert_eq!(state["made_up_rolls"], true);
    assert_eq!(state, Home::new().json(&["try", &log, "A2,E2"]));
    Home::new().run(&["try", &log, "A2,E2"]).expect(0, &["made up"]);
}

#[test]
fn a_rematch_has_the_same_opponent_and_options_with_the_sides_swapped() {
    let (ann, bob) = (Home::with_key(1), Home::with_key(2));
    let first = ann.log(&["apply", &ann.log(&["new", "draughtagons", "-o", "men=9"]), "I9-H8"]);
    ann.refuses(&["rematch", &first], 4, &["no opponent"]);
    let ended = bob.log(&["apply", &first, "resign"]);
    let anns = ann.json(&["rematch", &ended]);
    assert_eq!([&anns["options"]["men"], &anns["invited"]], [&json!(9), &json!(bob.key())]);
    assert_eq!(anns["players"]["black"], ann.key());
    assert_eq!(bob.json(&["rematch", &ended])["players"]["white"], bob.key());
    Home::with_key(3).refuses(&["rematch", &ended], 4, &["not a player"]);
}

#[test]
fn where_the_creator_moves_first_a_rematch_says_who_has_to_send_it() {
    let (ann, bob) = (Home::with_key(1), Home::with_key(2));
    let joined = bob.log(&["join", &ann.log(&["new", "astrologic"])]);
    let ended = ann.log(&["apply", &joined, "resign"]);
    ann.refuses(&["rematch", &ended], 4, &["they have to send the rematch"]);
    assert_eq!(bob.json(&["rematch", &ended])["invited"], ann.key());
}

#[test]
fn standings_and_the_list_cover_other_peoples_games() {
    let homes = [1, 2, 3].map(Home::with_key);
    let club = Home::new();
    for (white, black, answer) in [(0, 1, "resign"), (0, 2, "resign"), (1, 2, "accept"), (2, 0, "E5xG7")] {
        let first = homes[white].log(&["apply", &homes[white].log(&["new", "draughtagons"]), "G7-F6+offer"]);
        club.write(&format!("mail/{white}{black}.txt"), homes[black].log(&["apply", &first, answer]));
    }
    club.run(&["import", "mail"]).expect(0, &[]);
    let ann = key(1).public().to_string();
    club.run(&["contact", "ann", &ann]).expect(0, &[]);
    let players = club.json(&["standings"])["players"].clone();
    assert_eq!(players[0], json!({"key": ann, "name": "ann", "played": 2, "won": 2, "drawn": 0, "lost": 0}));
    assert_eq!([&players[2]["played"], &players[2]["drawn"], &players[2]["lost"]], [2, 1, 1]);

    let going_on = &club.json(&["list"])["games"][0];
    assert_eq!(going_on["players"], json!({"white": homes[2].key(), "black": ann}));
    assert_eq!(going_on["player_names"], json!({"white": null, "black": "ann"}));
    club.run(&["list"]).expect(0, &[&format!("key {} vs ann", &homes[2].key()[..16])]);
}

#[test]
fn flip_turns_the_board_and_at_checks_an_earlier_state() {
    let (ann, _, log) = opened();
    let board = |flags: &[&str]| ann.run(&[&["show", &log], flags].concat()).expect(0, &[]).out;
    let has_a1_on_top = |board: String| board.find("A1\n") < board.find("K11");
    assert!(has_a1_on_top(board(&[])) && !has_a1_on_top(board(&["--flip"])));

    ann.run(&["verify", &log, "--at", "1", "--claim", "F6=white-man", "--claim", "turns=1"])
        .expect(0, &["hold"]);
    ann.refuses(&["verify", &log, "--claim", "F6=white-man"], 1, &["but it is empty"]);
    ann.refuses(&["verify", &log, "--at", "3"], 2, &["from 0 to 2"]);
}

#[test]
fn the_askers_own_verify_does_not_name_her_and_prints_the_request() {
    let (ann, bob, log) = opened();
    let old = ann.log(&["apply", &log, "K7-K6"]);
    let request = text(&ann, &["takeback", &old, "J7-J6"]);
    let ended = bob.log(&["apply", &old, "resign"]);
    ann.run(&["show", &ended]).expect(0, &[]);
    let bare = stripped(&request);
    ann.run(&["verify", &ended, &bare, "--claim", "result=white"]).expect(0, &["first log counts", &request]);
    ann.run(&["verify", &format!("{ended}\n{bare}")]).expect(0, &[&request]);
    Home::new().refuses(&["verify", &ended, &bare], 5, &[&ann.key()[..16]]);
}

#[test]
fn verify_follows_a_request_that_an_opponent_who_knows_no_riders_has_played_to_the_end() {
    let (ann, bob, log) = opened();
    let old = ann.log(&["apply", &log, "K7-K6"]);
    let request = text(&ann, &["takeback", &old, "J7-J6"]);
    let reply = bob.log(&["apply", &stripped(&request), "A5-A6"]);
    let moved = text(&ann, &["apply", &reply, "I7-I6"]);
    let mut thread = [old, request, reply, moved.clone()].join("\n");
    Home::new()
        .run(&["verify", &thread])
        .expect(0, &["5 turns", "asked for as a take-back, and has been answered"]);
    thread += &format!("\n{}", bob.log(&["apply", &stripped(&moved), "resign"]));
    Home::new().run(&["verify", &thread, "--claim", "result=white"]).expect(0, &["The claims hold."]);
}

#[test]
fn a_disputed_game_counts_the_same_in_any_order_and_verify_warns_of_what_the_store_refutes() {
    let (ann, bob, log) = opened();
    let offer = ann.log(&["apply", &log, "K7-K6+offer"]);
    let declined = bob.log(&["apply", &offer, "A5-A6"]);
    let won = bob.log(&["apply", &ann.log(&["apply", &declined, "J7-J6"]), "resign"]);
    let drawn = Home::with_key(2).log(&["apply", &offer, "accept"]);
    for order in [[&won, &drawn], [&drawn, &won]] {
        let club = Home::new();
        club.feed(&["import", "-"], order[0].as_bytes()).expect(0, &[]);
        club.feed(&["import", "-"], order[1].as_bytes()).expect(0, &["1 problem", "turn 4"]);
        assert_eq!(club.json(&["list"])["games"][0]["result"], "white");
        let run = club.run(&["verify", &drawn, "--claim", "result=draw"]);
        run.expect(1, &["warning:", "two versions of the game", "this ending does not count"]);
        club.run(&["verify", &won]).expect(0, &["warning:", "disputed"]);
    }
    let verdict = Home::new().run(&["verify", &format!("{drawn}\n{won}"), "--json"]).json();
    assert_eq!([&verdict["forked_by"], &verdict["result"]], [&json!(bob.key()), &json!("white")]);
}

#[test]
fn an_invitation_is_declined_as_pbm_suggests() {
    let ann = Home::new();
    let invitation = ann.log(&["apply", &ann.log(&["new", "draughtagons"]), "G7-F6"]);
    let id = ann.json(&["verify", &invitation])["id"].as_str().unwrap()[..8].to_owned();
    let suggestion = format!("pbm forget {id}");
    for (command, status) in [("show", 0), ("resign", 4)] {
        let bob = Home::new();
        bob.run(&[command, &invitation]).expect(status, &[&suggestion]);
        assert_eq!(bob.json(&["list"])["games"][0]["status"]["steps"], json!(["move", "decline"]));
        bob.run(&["forget", &id]).expect(0, &[]);
        assert_eq!(bob.json(&["list"])["games"], json!([]));
    }
    Home::new().run(&["forget", &invitation]).expect(0, &["is put away"]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_turn_that_could_not_be_printed_is_not_sent_yet() {
    let (ann, _, log) = opened();
    let full_disk = std::fs::File::options().write(true).open("/dev/full").unwrap();
    assert!(!ann.command(&["apply", &log, "K7-K6"]).stdout(full_disk).output().unwrap().status.success());
    ann.run(&[]).expect(0, &["not sent yet"]);
    ann.run(&["show", "draughtagons"]).expect(0, &["Your turn is not sent yet", "pbm export"]);
    // A part of it may have been written, so it is not replaced in silence.
    assert_eq!(ann.json(&["takeback", "draughtagons", "J7-J6"])["status"]["state"], "takeback-asked");
}

#[test]
fn join_goes_on_from_the_move_that_was_answered() {
    let (laptop, bob, log) = opened();
    let phone = Home::new();
    phone.feed(&["id", "--import", "-"], text(&laptop, &["id", "--export"]).as_bytes()).expect(0, &[]);
    laptop.log(&["apply", &log, "K7-K6"]);
    let reply = bob.log(&["apply", &phone.log(&["apply", &log, "J7-J6"]), "A5-A6"]);
    laptop.run(&["show", &reply]).expect(0, &["played turn 3 twice", "pbm join"]);
    assert_eq!(laptop.json(&["list"])["games"][0]["status"]["state"], "own-fork");
    assert_eq!(laptop.log(&["join", "draughtagons"]), reply);
    laptop.log(&["apply", "draughtagons", "I7-I6"]);
}
