//! Whole games through the real binary, between homes that share nothing but the log.

use crate::common::games::{bots_turn, invitation, played};
use crate::common::home::Home;
use pbm::games::HOMEBASE;
use serde_json::{Value, json};

/// Lets the bot move for whoever is next, and returns the final state as a stranger verifies it.
fn play_out(first: &Home, second: &Home, mut state: Value) -> Value {
    let first_side = state["creator"].clone();
    while !state["awaits"].is_null() {
        let (home, log) =
            (if state["to_move"] == first_side { first } else { second }, state["log"].as_str().unwrap());
        state = home.json(&["apply", log, "--bot", "--nodes", "150"]);
    }
    let stranger = Home::new();
    stranger.write("state.json", state.to_string());
    let verified = stranger.json(&["verify", state["log"].as_str().unwrap(), "--state", "state.json"]);
    assert!(stranger.snapshot().is_empty(), "verify stores nothing");
    assert!(
        verified["to_move"].is_null() && verified["dice_pending"] == false && verified["result"].is_string()
    );
    verified
}

fn between_two_homes(terms: &[&str]) -> Value {
    let (ann, bob) = (Home::new(), Home::new());
    let end = play_out(&ann, &bob, ann.json(&[&["new"], terms].concat()));
    let (creator, log) = (end["creator"].as_str().unwrap(), end["log"].as_str().unwrap());
    assert_eq!(end["players"][creator], ann.key());
    assert!(end["players"].as_object().unwrap().values().any(|key| *key == bob.key()));
    for home in [&ann, &bob] {
        home.run(&["show", log]).expect(0, &["To watch it again"]);
        home.refuses(&["apply", log, "resign"], 4, &["The game is over"]);
    }
    let (wins, draws) = (u32::from(end["result"] == creator), u32::from(end["result"] == "draw"));
    let (hers, his) = (&ann.json(&["score"])["opponents"][0], &bob.json(&["score"])["opponents"][0]);
    assert_eq!(
        [&hers["won"], &his["lost"], &hers["drawn"], &his["won"]],
        [wins, wins, draws, 1 - wins - draws].map(Value::from).each_ref()
    );
    end
}

#[test]
fn draughtagons() {
    assert_eq!(between_two_homes(&["draughtagons", "-o", "men=9", "--second"])["dice"], "none");
}

#[test]
fn windmills() {
    assert_eq!(between_two_homes(&["windmills"])["dice"], "sealed");
    assert_eq!(between_two_homes(&["windmills", "--dice", "open", "--second"])["dice"], "open");
}

#[test]
fn astrologic() {
    let end = between_two_homes(&["astrologic", "-o", "goal=3"]);
    assert!(end["log"].as_str().unwrap().contains("/join,"));
    assert_eq!(end["options"], json!({"goal": 3}));
}

#[test]
fn oflameron() {
    let end = between_two_homes(&["oflameron", "-o", "turns=8", "-o", "signs=inverted"]);
    assert!(end["score"]["red"].is_i64() && end["markers"]["red"].as_str().unwrap().starts_with('E'));
}

#[test]
fn homebase() {
    let end = between_two_homes(&["homebase"]);
    assert_eq!(end["size"], json!([30, 30]));
}

#[test]
fn homebase_ends_with_reveal_when_the_dice_take_the_base() {
    let ends_by_dice =
        |logs: &Vec<pbm::referee::Match>| logs.last().unwrap().log().entries().last().unwrap() == "reveal";
    let logs =
        (0..40).map(|seed| played(&invitation(&HOMEBASE, seed), 402, bots_turn)).find(ends_by_dice).unwrap();
    let pending = logs[logs.len() - 2].to_string();
    let (loser, number) = if logs.len() % 2 == 0 { ("red", 1) } else { ("blue", 2) };
    let (home, winner) = (Home::with_key(number), Home::with_key(3 - number));

    let public = winner.json(&["show", &pending]);
    assert_eq!(
        [&public["result"], &public["dice_pending"], &public["to_move"]],
        [&Value::Null, &true.into(), &loser.into()]
    );
    let seen = home.json(&["show", &pending]);
    assert_eq!(seen["awaits"], "reveal");
    home.run(&["show", &pending]).expect(0, &["rolls", "reveal"]);
    home.refuses(&["apply", &pending, "resign"], 4, &["play the move reveal"]);
    let end = winner.json(&["verify", &home.log(&["apply", &pending, "reveal"])]);
    assert_eq!(
        [&end["result"], &end["turns"], &end["awaits"]],
        [&seen["result"], &public["turns"], &Value::Null]
    );
    winner
        .run(&["history", end["log"].as_str().unwrap()])
        .expect(0, &[&format!("{loser} reveals"), "against"]);
}

#[test]
fn one_key_plays_solo_hotseat_and_bot_games_and_every_report_says_so() {
    let home = Home::new();
    for (terms, mode) in [
        (&["oflameron", "--solo", "-o", "turns=6"][..], "solo"),
        (&["homebase", "--solo"], "solo"),
        (&["astrologic", "--hotseat", "-o", "goal=2"], "hotseat"),
        (&["windmills", "--vs", "bot", "--second", "--nodes", "50"], "bot"),
    ] {
        let end = play_out(&home, &home, home.json(&[&["new"], terms].concat()));
        assert_eq!([&end["mode"], &end["dice"]], [mode, "open"]);
        assert_eq!(end["result"] == "over", terms[0] == "oflameron");
        for command in ["show", "verify", "history"] {
            home.run(&[command, end["log"].as_str().unwrap()])
                .expect(0, &[mode, "signed the moves of both sides"]);
        }
    }
    assert_eq!(home.json(&["score"])["opponents"], json!([]));
}

#[test]
fn two_people_with_one_seed_get_one_field_and_can_verify_each_others_score() {
    let (ann, bob) = (Home::new(), Home::new());
    let start = |home: &Home, seed| home.json(&["new", "oflameron", "--solo", "--seed", seed]);
    let (hers, his) = (start(&ann, "5f1c09ab77e2d340"), start(&bob, "5F1C09AB77E2D340"));
    assert_eq!(hers["board"], his["board"]);
    assert_ne!(hers["board"], start(&bob, "1")["board"]);
    let end = play_out(&ann, &ann, hers);
    let (log, score) = (end["log"].as_str().unwrap(), end["score"]["red"].as_i64().unwrap());
    bob.run(&["verify", log, "--claim", &format!("score.red={score}")]).expect(0, &["The claims hold"]);
    bob.refuses(
        &["verify", log, "--claim", "score.red=99999"],
        1,
        &[&format!("claimed 99999, but it is {score}")],
    );
}
