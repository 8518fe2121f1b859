//! Every game passes the conformance suite, and the suite finds each fault that it promises to.

use std::sync::atomic::{AtomicU32, Ordering};

use pbm::conformance;
use pbm::game::{
    Chance, Dice, Game, OptionSpec, Orders, Outcome, Phase, Position, Rules, Setup, Side, Story,
};
use pbm::games;
use pbm::notation::{Cell, Order, Path};
use pbm::scene::{Colour, Figure, Layout, Look, Scene};

#[test]
fn every_game_conforms() {
    std::thread::scope(|threads| {
        for &rules in games::ALL {
            threads.spawn(move || conformance::check(rules).unwrap());
        }
    });
}

static STONE: Look = Look::new("stone", "O", Figure::Disc, Colour::White);

/// Three turns on one cell, unless its one option gives it a fault.
#[derive(Clone)]
struct Tap {
    fault: String,
    turns: usize,
    awaits_dice: bool,
    serial: u32,
}

fn start_tap(setup: &Setup) -> Box<dyn Game> {
    static STARTS: AtomicU32 = AtomicU32::new(0);
    let serial = STARTS.fetch_add(1, Ordering::Relaxed);
    Box::new(Tap { fault: setup.text("fault").to_owned(), turns: 0, awaits_dice: false, serial })
}

impl Game for Tap {
    fn phase(&self) -> Phase {
        match (self.fault.as_str(), self.turns) {
            _ if self.awaits_dice => Phase::Dice,
            ("finished", 3) => Phase::Over(Outcome::Finished),
            ("twice", _) => Phase::Turn(Side::First),
            ("endless", _) | (_, ..3) => Phase::Turn(Side::BOTH[self.turns % 2]),
            _ => Phase::Over(Outcome::Draw),
        }
    }

    fn orders(&self, list: &mut Orders) {
        let tap = Path::at(Cell::new(1, 1));
        match self.fault.as_str() {
            "stuck" => return,
            "repeated" => list.add(&tap),
            "outside" => list.add(&Path::at(Cell::new(9, 9))),
            "reserved" => list.add_word("join"),
            "shortcut" if list.only_from().is_some() => return,
            _ => {}
        }
        list.add(&tap);
    }

    fn play(&mut self, _: &Order, _: &mut Story) {
        self.turns += 1;
        self.awaits_dice = self.turns == if self.fault == "early" { 1 } else { 2 };
    }

    fn roll(&mut self, dice: &mut dyn Dice, _: &mut Story) {
        dice.below(u32::from(self.fault != "zero"));
        self.awaits_dice = self.fault == "rolling";
    }

    fn explain(&self, _: &Order) -> String {
        if self.fault == "mute" { "" } else { "a turn taps A1" }.to_owned()
    }

    fn scene(&self) -> Scene {
        let mut scene = Scene::new(Layout::Grid { rows: 2, columns: 2 }, &[]);
        scene.put(Cell::new(1, 1), &STONE);
        match self.fault.as_str() {
            "stacked" => scene.put(Cell::new(1, 1), &STONE),
            "adrift" => scene.put(Cell::new(3, 1), &STONE),
            "accented" => scene.panel(None, "caf\u{e9}".to_owned()),
            _ => {}
        }
        scene
    }

    fn facts(&self) -> Vec<(&'static str, serde_json::Value)> {
        match self.fault.as_str() {
            "clash" => vec![("turns", 0.into())],
            "fickle" => vec![("serial", self.serial.into())],
            _ => Vec::new(),
        }
    }

    fn ending(&self) -> String {
        if self.fault == "abrupt" { "" } else { "that was three taps" }.to_owned()
    }

    fn advantage(&self) -> i32 {
        if self.fault == "boastful" { i32::MIN } else { 0 }
    }
}

fn leaked<T>(value: T) -> &'static T {
    Box::leak(Box::new(value))
}

fn tap_with(fault: &'static str) -> &'static Rules {
    let options = leaked([OptionSpec::one_of("fault", leaked([fault]))]);
    leaked(
        Rules::new("tap", "Tap", ["odd", "even"], start_tap).with_chance(Chance::Later).with_options(options),
    )
}

#[test]
fn the_suite_names_each_fault_of_play_and_where_it_shows() {
    conformance::check(tap_with("none")).unwrap();
    for (fault, report) in [
        ("twice", "the sides alternate"),
        ("stuck", "tap, at the start: a side that is to move needs an order"),
        ("repeated", "A1 is listed twice"),
        ("outside", "I9 is listed, but leaves the scene's board"),
        ("reserved", "the word join is pbm's own"),
        ("shortcut", "A1 is listed, but refused"),
        ("early", "with Chance::Later the game may not ask for dice after 1 turn"),
        ("zero", "a bound of at least 1"),
        ("rolling", "tap, after A1,A1: `roll` must lead out of Phase::Dice"),
        ("mute", "`explain` must name the rule"),
        ("stacked", "two pieces on A1"),
        ("adrift", "a piece on C1, off the board"),
        ("accented", "must be ASCII"),
        ("clash", "the state has the key \"turns\" already"),
        ("fickle", "must always lead to the same position"),
        ("finished", "Outcome::Finished"),
        ("abrupt", "`ending` must say why"),
        ("boastful", "within a million"),
    ] {
        let violation = conformance::check(tap_with(fault)).expect_err(fault).to_string();
        assert!(violation.contains(report), "{fault}: {violation}");
    }
}

#[test]
fn the_suite_names_each_fault_of_a_declaration() {
    let named = |name, sides| Rules::new(name, "Tap", sides, start_tap);
    let with_options = |options| named("tap", ["odd", "even"]).with_options(options);
    for (rules, report) in [
        (named("Tap-2", ["odd", "even"]), "small letters and digits"),
        (named("windmills", ["odd", "even"]), "one of pbm's own games has this name"),
        (named("tap", ["odd", "odd"]), "two different names"),
        (named("tap", ["odd", "draw"]), "neither may be draw"),
        (with_options(leaked([OptionSpec::number("size", "3", 4, 9)])), "must be a number from 4 to 9"),
        (with_options(leaked([OptionSpec::one_of("size", &["a,b"])])), "\"a,b\" goes into a log"),
        (with_options(leaked([OptionSpec::one_of("size", &["a"]); 2])), "the same name"),
    ] {
        let violation = conformance::check(leaked(rules)).expect_err(report).to_string();
        assert!(violation.contains(report), "{violation}");
    }
}

#[test]
fn the_4000th_turn_draws_any_game_that_it_does_not_end_and_then_nothing_is_legal() {
    let mut position = Position::new(tap_with("endless"), &[], false).unwrap();
    for _ in 1..4000 {
        position.play("A1").unwrap();
        position.roll(&mut |_| 0);
    }
    let mut resigned = position.clone();
    resigned.play("resign").unwrap();
    assert_eq!(resigned.outcome(), Some(Outcome::Won(Side::First)));

    position.play("A1").unwrap();
    assert_eq!(position.outcome(), Some(Outcome::Draw));
    assert_eq!(position.orders(), []);
    assert!(position.play("resign").unwrap_err().to_string().starts_with("The game is over: "));
}
