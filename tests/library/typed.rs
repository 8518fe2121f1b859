//! Moves as people type them: any spelling that fits one legal turn is taken, and no other.

use pbm::game::{Game, Orders, Phase, Position, Rules, Side, Story};
use pbm::games::{ASTROLOGIC, ASTROLOGIC2, DRAUGHTAGONS, HOMEBASE, OFLAMERON, WINDMILLS};
use pbm::notation::{Cell, Intent, Order, Path};
use pbm::scene::{Layout, Scene};

/// The position after these turns, with every draw of the dice 0.
fn after(rules: &'static Rules, turns: &str) -> Position {
    let mut position = Position::new(rules, &[], false).unwrap();
    position.roll(&mut |_| 0);
    for turn in turns.split_whitespace() {
        position.play(turn).unwrap();
        position.roll(&mut |_| 0);
    }
    position
}

#[track_caller]
fn assert_all_mean(position: &Position, canonical: &str, spellings: &[&str]) {
    for typed in spellings {
        assert_eq!(position.resolve(typed).as_deref(), Ok(canonical), "{typed}");
    }
}

#[track_caller]
fn assert_refused(position: &Position, typed: &str, reason: &str) {
    let message = position.resolve(typed).expect_err(typed).to_string();
    assert!(message.contains(reason), "{typed} is refused with: {message}");
}

#[test]
fn a_step_may_be_written_in_any_usual_way() {
    let signs = [
        "G7 F6",
        "g7f6",
        "g7 to f6",
        "G7toF6",
        "g7->f6",
        "g7 --> f6",
        "g7=>f6",
        "g7>f6",
        "g7 \u{2192} f6",
        "g7,f6",
        "g7/f6",
    ];
    let wrappings = [
        "g7-f6.",
        "g7-f6!?",
        "\"g7-f6\"",
        "\u{201c}G7 F6\u{201d}",
        "`g7-f6`",
        "(g7-f6)",
        "1. g7-f6",
        "\u{feff}g7-f6\r\n",
    ];
    let others = ["Move from G7 to F6.", "\u{ff27}\u{ff17}\u{ff0d}\u{ff26}\u{ff16}"];
    for spellings in [&signs[..], &wrappings, &others] {
        assert_all_mean(&after(&DRAUGHTAGONS, ""), "G7-F6", spellings);
    }
    assert_all_mean(&after(&DRAUGHTAGONS, ""), "G7-F6+offer", &["g7 f6 offer", "g7f6, offer draw."]);
    assert_all_mean(&after(&DRAUGHTAGONS, "G7-F6+offer"), "accept", &["Accept.", "accept draw"]);
    assert_all_mean(&after(&DRAUGHTAGONS, ""), "resign", &["Resign!", "\"resign\""]);
}

#[test]
fn so_may_a_capture_a_placement_and_a_slide() {
    assert_all_mean(
        &after(&DRAUGHTAGONS, "G7-F6"),
        "E5xG7",
        &["e5 g7", "e5g7", "e5:g7", "e5 to g7", "e5xg7."],
    );
    let windmills = after(&WINDMILLS, "E1 E6 E2 D6");
    assert_all_mean(&windmills, "E3xD6", &["e3 d6", "e3d6", "place e3 and take d6"]);
    assert_all_mean(&windmills, "E1-D1", &["e1 d1", "e1 to d1"]);
    assert_all_mean(&windmills, "D4", &["d4.", "place d4"]);
    let oflameron = after(&OFLAMERON, "E4 E1");
    assert_all_mean(&oflameron, "E4-E5", &["e4 e5", "e4e5"]);
    assert_all_mean(&oflameron, "E4-E5-E3", &["e4 e5 e3", "e4-e5 e3", "e4 to e5 to e3"]);
}

#[test]
fn in_homebase_a_space_is_a_step_or_a_new_order_as_the_rules_allow() {
    let spellings = [
        "scout f10-f12 j6-k6",
        "scout f10 f12 j6 k6",
        "Build scout, f10 to f12, then j6k6.",
        "scout; f10-f12; j6 k6",
    ];
    let start = after(&HOMEBASE, "");
    assert_all_mean(&start, "scout+F10-F12+J6-K6", &spellings);
    assert_refused(&start, "scout f10 f29 j6 k6", "F10-F29: ");
    assert_refused(&start, "scout f10+f12", "F10: ");
}

#[test]
fn a_ring_and_its_direction_may_be_spelt_out() {
    let start = after(&ASTROLOGIC, "");
    assert_all_mean(&start, "A1-A5", &["Acw", "acw", "a cw", "A-CW", "cw a", "ring A clockwise", "a1 a5"]);
    assert_all_mean(
        &start,
        "A1-A13",
        &["accw", "a ccw", "A Ccw", "a counter-clockwise", "turn ring a anticlockwise."],
    );
    assert_all_mean(&start, "C1-C5", &["Ccw", "c cw", "C CW", "Ccw."]);
    assert_all_mean(&start, "C1-C13", &["cccw", "Cccw", "c ccw"]);
    assert_refused(&after(&ASTROLOGIC2, "A1-A5"), "a ccw", "you may not turn it back");
}

#[test]
fn a_direction_with_no_ring_is_refused_with_both_readings() {
    for position in [after(&ASTROLOGIC, ""), after(&ASTROLOGIC2, "C1-C13")] {
        for typed in ["ccw", "CCW", "ccw.", "ccw offer"] {
            assert_refused(&position, typed, "ring C clockwise, or counter-clockwise with no ring");
        }
        assert_refused(&position, "cw", "or clockwise with no ring");
        for typed in ["clockwise", "anticlockwise", "cclockwise", "c", "e cw"] {
            assert_refused(&position, typed, "a turn gives one ring a quarter turn");
        }
    }
}

#[test]
fn a_loosely_typed_illegal_move_is_refused_for_the_rule_that_it_breaks() {
    let start = after(&DRAUGHTAGONS, "");
    assert_refused(&start, "g7 e6", "G7-E6: a man steps one cell");
    assert_refused(&start, "g7 f6 e6", "G7-F6-E6: only captures can be chained");
    assert_refused(&start, "g7-f6 g8-f7", "the turn has ended");
    assert_refused(&start, "g7 takes f6", "x marks a capture");
    for typed in
        ["g7 to", "to f6", "f6<-g7", "g7-f6 \u{1f600}", "...", "", &"a1-".repeat(9999), &"a".repeat(9999)]
    {
        assert_refused(&start, typed, "is not a move");
    }
}

#[test]
fn a_near_miss_names_the_word_that_was_meant() {
    let start = after(&DRAUGHTAGONS, "");
    let offered = after(&DRAUGHTAGONS, "G7-F6+offer");
    for (position, intent, word, spellings) in [
        (
            &start,
            Intent::Resign,
            "resign",
            &["resing", "RESGIN", "resigns", "I resign", "give up", "resign?"][..],
        ),
        (
            &start,
            Intent::OfferDraw,
            "offer",
            &["draw", "Draw?", "g7-f6 draw", "g7-f6 ofer", "I offer a draw"],
        ),
        (&offered, Intent::Accept, "accept", &["draw", "acept", "agree"]),
        (&start, Intent::TakeBack, "take-back", &["undo", "takeback", "take back", "take-back", "udno"]),
        (&start, Intent::Rematch, "rematch", &["rematch"]),
        (&start, Intent::Hint, "bot can suggest", &["hint"]),
        (&start, Intent::Help, "Step one cell", &["help"]),
    ] {
        for typed in spellings {
            let refusal = position.resolve(typed).expect_err(typed);
            assert_eq!(refusal.intent(), Some(intent), "{typed}: {refusal}");
            let message = refusal.to_string();
            assert!(message.split_once("is not a move.").unwrap().1.contains(word), "{message}");
        }
    }
    assert_refused(&after(&HOMEBASE, ""), "solider f10-f12", "Did you mean soldier?");
    assert_refused(&after(&HOMEBASE, "scout golem"), "pas", "Did you mean pass?");
    assert_eq!(start.resolve("banana").unwrap_err().intent(), None);
}

/// Any number of orders a turn, each a cell or a step to the right.
#[derive(Clone)]
struct Strokes(Phase);

impl Game for Strokes {
    fn phase(&self) -> Phase {
        self.0
    }

    fn orders(&self, list: &mut Orders) {
        let [left, middle, right] = [1, 2, 3].map(|column| Cell::new(1, column));
        for path in [Path::at(left), Path::at(middle), Path::at(left).to(middle), Path::at(middle).to(right)]
        {
            list.add(&path);
        }
        list.add_word("move");
    }

    fn play(&mut self, _: &Order, _: &mut Story) {
        self.0 = Phase::MidTurn(Side::First);
    }

    fn explain(&self, _: &Order) -> String {
        "a stroke goes one cell to the right".to_owned()
    }

    fn scene(&self) -> Scene {
        Scene::new(Layout::Grid { rows: 1, columns: 3 }, &[])
    }

    fn ending(&self) -> String {
        unreachable!("the game never ends")
    }

    fn advantage(&self) -> i32 {
        0
    }
}

#[test]
fn text_that_fits_two_turns_is_refused_with_both() {
    static STROKES: Rules =
        Rules::new("strokes", "Strokes", ["one", "other"], |_| Box::new(Strokes(Phase::Turn(Side::First))));
    let start = after(&STROKES, "");
    assert_refused(&start, "a1 a2 a2 a3", "could mean A1+A2+A2-A3 or A1-A2+A2-A3");
    assert_refused(&start, &("a1 a2 ".repeat(40) + "a3"), "is not a move");
    assert_all_mean(&start, "A1+A2", &["a1 a2"]);
    assert_all_mean(&start, "move+A2-A3", &["move a2 a3."]);
}
