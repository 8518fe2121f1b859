//! Reviewing a finished game, looking back into one, and the private notebook.

use std::time::Duration;

use crate::common::games::{bots_turn, invitation, key, played, scripted};
use crate::common::home::{Home, files_in};
use pbm::bot::Level;
use pbm::game::Side;
use pbm::games::{DRAUGHTAGONS2, HOMEBASE, OFLAMERON, WINDMILLS2};
use pbm::log::Mode;
use pbm::player::Effort;
use pbm::referee::Match;
use pbm::review::{Mistake, Review};
use serde_json::json;

/// White's third move walks into a chain of three captures.
const BLUNDER: [&str; 7] = ["H8-G7", "D4-E5", "I9-H8", "A4-A5", "G7-F6", "E5xG7xI9xG9", "resign"];

fn postal_game(turns: &[&str]) -> Match {
    scripted(&invitation(&DRAUGHTAGONS2, 1), turns).pop().unwrap()
}

fn reviewed(game: &Match, positions: u64) -> Review {
    let mut review = Review::start(game, Level::Hard, Some(Effort::Positions(positions))).unwrap();
    let mut percent = 0;
    while percent < 100 {
        review.step(|| unreachable!("positions are counted with no clock"));
        assert!(review.percent_done() >= percent);
        percent = review.percent_done();
    }
    review
}

fn mistake_at(turn: usize, review: &Review) -> Option<Mistake> {
    review.mistakes().into_iter().find(|mistake| mistake.turn == turn).cloned()
}

#[test]
fn a_blunder_is_named_with_a_better_move_and_what_it_would_have_saved() {
    let (home, log) = (Home::new(), postal_game(&BLUNDER).to_string());
    let review = home.json(&["review", &log, "--nodes", "3000"]);
    let mistake = review["mistakes"].as_array().unwrap().iter().find(|it| it["turn"] == 5).unwrap();
    assert_eq!([&mistake["side"], &mistake["played"]], ["white", "G7-F6"]);
    let better = mistake["better"].as_str().unwrap();
    home.run(&["try", &log, "--at", "4", better]).expect(0, &[]);
    let advantage = review["advantage"].as_array().unwrap();
    assert_eq!((advantage.len(), &advantage[7]), (8, &json!(-100)));
    assert!(advantage[4].as_i64().unwrap() - advantage[5].as_i64().unwrap() > 30, "{review}");

    let words = [
        "5. white G7-F6",
        "It let black answer E5xG7xI9xG9.",
        "would have saved",
        "before turn 5:",
        "G  G2  G3  G4  G5  G6  (w)",
        "--at 4",
    ];
    let run = home.run(&["review", &log, "--nodes", "3000"]).expect(0, &words);
    assert!(run.err.contains("Reviewing: 75%") && !run.out.contains("Reviewing"), "{run:?}");
    assert!(home.snapshot().is_empty(), "a review needs no key, and stores nothing");
}

#[test]
fn a_review_takes_the_bots_flags_and_only_a_finished_game() {
    let (home, log) = (Home::new(), postal_game(&BLUNDER).to_string());
    assert_eq!(home.json(&["review", &log, "--think", "5"])["turns"], 7);
    let seen_by_normal = home.json(&["review", &log, "--level", "normal"]);
    assert!(seen_by_normal["mistakes"].as_array().unwrap().iter().any(|it| it["turn"] == 5));
    let unfinished = postal_game(&BLUNDER[..6]).to_string();
    home.refuses(&["review", &unfinished], 2, &["finished game", "Turn 7", "pbm hint"]);
}

#[test]
fn no_side_has_more_than_three_mistakes_and_each_better_move_is_legal() {
    for rules in [&DRAUGHTAGONS2, &WINDMILLS2, &OFLAMERON] {
        let game = crate::common::games::random_logs(rules, 3, 5000).pop().unwrap();
        let review = reviewed(&game, 1000);
        let mistakes = review.mistakes();
        assert!(!mistakes.is_empty(), "{}", rules.name());
        for side in Side::BOTH {
            assert!(mistakes.iter().filter(|mistake| mistake.side == side).count() <= 3);
        }
        for mistake in mistakes {
            assert!(game.view_at(mistake.turn - 1).unwrap().position().orders().contains(&mistake.better));
            assert_ne!(mistake.better.to_string(), mistake.played.to_string());
        }
    }
}

#[test]
fn a_turn_is_judged_the_same_whatever_roll_followed_it() {
    // Moon's last turn leaves B4-A4 open, and the knights are rolled straight after it.
    let turns = ["A2", "E5", "A3", "E1", "B4", "E6", "resign"];
    let unless_a_knight_is_in_the_way = |seed| {
        let start = crate::common::games::start(&invitation(&WINDMILLS2, seed));
        let mut entries = turns.iter().zip([1, 2].repeat(4));
        let game =
            entries.try_fold(start, |game, (turn, player)| game.play(&key(player), turn, [22; 16]).ok())?;
        let [before, after] = [5, 6].map(|turns| game.view_at(turns).unwrap().state()["board"].clone());
        Some((game, before, after))
    };
    let games: Vec<_> = (0..40).filter_map(unless_a_knight_is_in_the_way).collect();
    let mut pairs = games.iter().flat_map(|one| games.iter().map(move |other| [one, other]));
    let twins = pairs.find(|[one, other]| one.1 == other.1 && one.2 != other.2).unwrap();
    let [one, other] = twins.map(|(game, ..)| mistake_at(6, &reviewed(game, 3000)));
    assert!(one.is_some());
    assert_eq!(one, other);
}

#[test]
fn resigning_is_blamed_only_in_a_game_that_is_still_open() {
    let early = reviewed(&postal_game(&["H8-G7", "resign"]), 1000);
    assert!(mistake_at(2, &early).unwrap().explanation.contains("was not lost"));
    assert_eq!(mistake_at(7, &reviewed(&postal_game(&BLUNDER), 1000)), None);
}

#[test]
fn homebase_has_no_graph_and_no_mistakes() {
    let log = include_str!("../../examples/logs/homebase.txt");
    let review = Home::new().json(&["review", log]);
    assert_eq!([&review["judged"], &review["mistakes"]], [&json!(false), &json!([])]);
    assert_eq!(review["advantage"].as_array().unwrap().len(), 28);
    assert_eq!(review["graph"], false);
    assert!(!Home::new().run(&["review", log]).expect(0, &["cannot judge"]).out.contains('|'));
    let given_up = scripted(&invitation(&HOMEBASE, 1), &["resign"]).pop().unwrap();
    assert!(reviewed(&given_up, 1000).mistakes().is_empty());
}

#[test]
fn a_head_start_that_makes_a_game_fair_is_not_drawn_as_a_lead() {
    let log = scripted(&invitation(&WINDMILLS2, 1), &["A1", "resign"]).pop().unwrap().to_string();
    assert!(!Home::new().run(&["review", &log, "--nodes", "1000"]).expect(0, &[]).out.contains("moon |"));
    assert!(reviewed(&postal_game(&BLUNDER), 1000).has_graph());
}

#[test]
fn a_caption_names_no_cell() {
    let caption = mistake_at(5, &reviewed(&postal_game(&BLUNDER), 3000)).unwrap().caption;
    assert!(
        caption.starts_with("It let black gain 3 points at once. The move in green would have"),
        "{caption}"
    );
}

#[test]
fn a_move_against_the_bot_is_replaced_at_once() {
    let home = Home::with_key(1);
    home.run(&["new", "draughtagons2", "--vs", "bot", "--level", "easy"]).expect(0, &[]);
    home.run(&["apply", "draughtagons2", "H8-G7"]).expect(0, &[]);
    home.run(&["takeback", "draughtagons2", "H8-H7"]).expect(0, &[]);
    let history = home.run(&["history", "draughtagons2"]).expect(0, &["1. white H8-H7", "2. black"]);
    assert!(!history.out.contains("H8-G7"));
}

#[test]
fn the_graph_of_a_game_with_no_opponent_is_its_score() {
    let mut solo = invitation(&OFLAMERON, 1);
    solo.mode = Mode::Solo;
    solo.options = vec![("turns".to_owned(), "6".to_owned())];
    let game = played(&solo, 100, bots_turn).pop().unwrap();
    let advantage = reviewed(&game, 500).advantage();
    let score = |turns| game.view_at(turns).unwrap().state()["score"]["red"].as_i64().unwrap();
    let highest = (0..=6).map(score).max().unwrap();
    assert_eq!(advantage, (0..=6).map(|turns| (100 * score(turns) / highest) as i8).collect::<Vec<_>>());
}

#[test]
fn a_review_by_time_stops_when_the_clock_says() {
    let clock = std::cell::Cell::new(Duration::ZERO);
    let effort = Some(Effort::Time(Duration::from_millis(50)));
    let mut review = Review::start(&postal_game(&BLUNDER), Level::Hard, effort).unwrap();
    review.step(|| clock.replace(clock.get() + Duration::from_millis(1)));
    assert!((50..55).contains(&clock.get().as_millis()), "{clock:?}");
    assert_eq!(review.advantage().len(), 1);
}

#[test]
fn a_script_can_search_a_finished_game() {
    let (home, log) = (Home::new(), postal_game(&BLUNDER).to_string());
    let chains = json!(["E5xG7xI9xG9", "E5xG7xI9xI7"]);
    assert_eq!(home.json(&["moves", &log, "--at", "5"]), chains);
    let hint = home.json(&["hint", &log, "--at", "5", "--nodes", "100"]);
    assert!(chains.as_array().unwrap().contains(&hint["move"]) && hint["side"] == "black", "{hint}");
    assert_eq!(home.json(&["try", &log, "--at", "4", "G7-F6"])["moves"], chains);
    assert_eq!(home.json(&["try", &log, "--at", "4", "resign"])["moves"], json!([]));
    home.refuses(&["hint", &log], 4, &["over"]);
    for command in ["hint", "moves"] {
        home.refuses(&[command, &log, "--at", "8"], 2, &["from 0 to 7"]);
    }
}

#[test]
fn looking_back_shows_no_roll_that_is_still_secret() {
    let log = scripted(&invitation(&WINDMILLS2, 1), &["A1", "E6"])[2].to_string();
    assert_eq!(Home::new().json(&["moves", &log, "--at", "2"]), json!([]));
    let ann = Home::with_key(1);
    assert_eq!(ann.json(&["moves", &log, "--at", "2"]), ann.json(&["moves", &log]));
}

#[test]
fn a_game_keeps_a_note_and_the_last_line_tried_and_neither_leaves_in_a_message() {
    const NOTE: &str = "bait him on the flank";
    let (ann, log) = (Home::with_key(1), postal_game(&BLUNDER[..2]).to_string());
    ann.run(&["try", &log, "H9-G8"]).expect(0, &[]);
    let sendings: [&[&str]; 6] = [
        &["export", &log],
        &["export", &log, "--json"],
        &["export", &log, "--link", "https://example.org/pbm.html"],
        &["export", &log, "--mailto", "--to", "bob@example.org"],
        &["show", &log, "--out", "-"],
        &["show", &log, "--out", "-", "--format", "html"],
    ];
    let sent = || sendings.map(|command| ann.run(command).expect(0, &[]).out);
    let before = sent();

    ann.run(&["note", &log, "bait him", "on the flank"]).expect(0, &[]);
    ann.run(&["try", &log, "k8 k7, a4 a5"]).expect(0, &[]);
    ann.run(&["show", "draughtagons2"]).expect(0, &[NOTE, "after turn 2: K8-K7, A4-A5"]);
    let kept = json!({"note": NOTE, "tried": {"at": 2, "turns": ["K8-K7", "A4-A5"]}});
    assert_eq!(ann.json(&["note", &log]), kept);
    assert_eq!(sent(), before);

    let turn = ann.run(&["apply", &log, "I9-H8", "--email", "--to", "bob@example.org"]).expect(0, &[]);
    let mail = mailparse::parse_mail(turn.out.as_bytes()).unwrap();
    for part in mail.parts().map(|part| part.get_body_raw().unwrap()) {
        let text = String::from_utf8_lossy(&part);
        assert!(!text.contains("flank") && !text.contains("K8-K7"), "{text}");
    }
    let keepers = files_in(&ann.path("store")).into_iter();
    let keepers = keepers.filter(|(_, bytes)| String::from_utf8_lossy(bytes).contains(NOTE));
    assert!(keepers.map(|(name, _)| name.starts_with("extras")).eq([true]));

    let new_machine = Home::new();
    new_machine.feed(&["restore", "-"], ann.run(&["backup", "-"]).out.as_bytes()).expect(0, &[]);
    assert_eq!(new_machine.json(&["note", "draughtagons2"]), json!({"note": NOTE, "tried": null}));
}

#[test]
fn a_note_can_be_cleared_stays_text_and_has_a_limit() {
    let (ann, log) = (Home::with_key(1), postal_game(&BLUNDER[..2]).to_string());
    assert_eq!(ann.json(&["note", &log, "one\ntwo \x1b[2J"])["note"], "one\ntwo ?[2J");
    ann.refuses(&["note", &log, &"x".repeat(2001)], 2, &["2,000 characters"]);
    assert_eq!(ann.json(&["note", &log, ""]), json!({"note": null, "tried": null}));
    ann.run(&["note", &log]).expect(0, &["no note"]);
}
