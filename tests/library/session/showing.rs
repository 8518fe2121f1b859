//! What the screen shows in place of notation, and how it keeps a second tap from doing harm.

use pbm::game::Rules;
use pbm::games::{ALL, ASTROLOGIC2, DRAUGHTAGONS2, HOMEBASE, OFLAMERON, WINDMILLS2};
use pbm::log::Mode;
use pbm::notation::Entry;
use pbm::player::Thinking;
use pbm::session::{Direction, Input};
use serde_json::{Value, json};

use crate::session::seat::{EFFORT, Seat, cell, invitation};

const LEFT: Input = Input::Arrow(Direction::Left);
const RIGHT: Input = Input::Arrow(Direction::Right);

fn after(rules: &'static Rules, mode: Mode, turns: &str) -> Seat {
    let mut seat = Seat::starting(&invitation(rules, mode));
    turns.split_whitespace().for_each(|turn| seat.play(turn));
    seat
}

fn each(list: &Value, key: &str) -> Value {
    list.as_array().unwrap().iter().map(|item| item[key].clone()).collect()
}

fn advised(seat: &Seat) -> Option<String> {
    match seat.player.hint(seat.session.game(), Thinking::new(None, EFFORT)) {
        Ok(Entry::Turn(turn)) => Some(turn.to_string()),
        _ => None,
    }
}

#[test]
fn each_side_has_a_name_and_one_has_the_turn() {
    let [white, black] = Seat::friends(&DRAUGHTAGONS2, "H8-G7 D1-E1");
    assert_eq!(each(&white.screen()["players"], "name"), json!(["You", "Black"]));
    assert_eq!(each(&white.screen()["players"], "turn"), json!(["your turn", null]));
    assert_eq!(each(&black.screen()["players"], "turn"), json!(["their turn", null]));
    let shared = after(&DRAUGHTAGONS2, Mode::Hotseat, "H8-G7");
    assert_eq!(each(&shared.screen()["players"], "turn"), json!([null, "to move"]));
    assert_eq!(each(&after(&OFLAMERON, Mode::Solo, "").screen()["players"], "name"), json!(["You"]));
}

#[test]
fn in_every_game_the_news_names_no_cell_and_the_buttons_keep_their_places() {
    for &rules in ALL {
        let mut seat = after(rules, Mode::Hotseat, "");
        let places = each(&seat.screen()["bar"], "input");
        for _ in 0..12 {
            let Some(turn) = advised(&seat) else { break };
            assert_eq!(each(&seat.screen()["bar"], "input"), places, "{}", rules.name());
            seat.build(&turn);
            assert_eq!(each(&seat.screen()["bar"], "input"), places, "{}", rules.name());
            seat.press(&[Input::Restart]);
            seat.play(&turn);
            let news = seat.screen()["news"].as_str().unwrap().to_owned();
            let names_a_cell = |pair: &[u8]| pair[0].is_ascii_uppercase() && pair[1].is_ascii_digit();
            assert!(!news.as_bytes().windows(2).any(names_a_cell), "{news}");
            assert_eq!(news.matches('.').count(), 1, "{news}");
            let newest = seat.screen()["recent"][0]["heading"].clone();
            assert_eq!(json!(seat.session.turns_played().last()), newest);
        }
    }
}

#[test]
fn a_capture_and_an_offer_are_told_in_words() {
    let [mut white, mut black] = Seat::friends(&DRAUGHTAGONS2, "H8-G7 D4-E5 G7-F6");
    assert_eq!(black.screen()["must_capture"], true);
    black.build("E5xG7");
    black.press(&[Input::OfferDraw]);
    assert_eq!(black.screen()["draft"]["summary"], "You would take a piece and offer a draw.");
    black.press(&[Input::Confirm]);
    white.receive(&black.message());
    assert_eq!(white.screen()["news"], "Black took a piece and offered a draw.");
}

#[test]
fn a_second_destination_changes_the_move() {
    let mut seat = after(&DRAUGHTAGONS2, Mode::Hotseat, "");
    seat.build("H8-G7");
    seat.reads("other_ways", "G8");
    seat.press(&[cell("G8"), Input::Confirm]);
    assert_eq!(seat.entries(), ["H8-G8"]);
}

#[test]
fn a_leapt_piece_fades_while_the_capture_goes_on() {
    let mut seat = after(&DRAUGHTAGONS2, Mode::Hotseat, "");
    let chain = loop {
        let orders = seat.session.game().view().position().orders();
        match orders.iter().filter_map(|order| order.path()).find(|path| path.steps().len() > 2) {
            Some(path) => break *path,
            None => seat.play(&orders[orders.len() / 2].to_string()),
        }
    };
    let [from, to] = [0, 1].map(|index| chain.steps()[index].cell);
    seat.press(&[Input::Cell(from), Input::Cell(to)]);
    let between = pbm::notation::Cell::new((from.row + to.row) / 2, (from.column + to.column) / 2);
    assert_eq!(seat.screen()["faded"], json!([between]));
}

#[test]
fn the_barred_way_is_named_and_its_button_is_greyed() {
    let mut seat = after(&ASTROLOGIC2, Mode::Hotseat, "B1-B5");
    seat.press(&[cell("B1")]);
    assert_eq!(seat.screen()["barred"], json!({"top": "B1", "clockwise": false}));
    assert_eq!(each(&seat.screen()["bar"], "is_enabled"), json!([false, false, true, false]));
}

#[test]
fn a_second_turning_back_is_refused_as_such() {
    let mut seat = after(&OFLAMERON, Mode::Solo, "E5");
    seat.press(&[RIGHT, LEFT, LEFT, cell("E7")]);
    assert_eq!(seat.screen()["complaint"], "You may turn back only once.");
}

#[test]
fn passing_with_an_army_asks_first_and_no_has_the_place_of_confirm() {
    let mut seat = after(&HOMEBASE, Mode::Solo, "golem");
    assert_eq!(
        seat.screen()["bar"][2],
        json!({"input": "confirm", "label": "pass", "is_enabled": true, "tone": "plain"})
    );
    seat.press(&[Input::Confirm]);
    assert_eq!(seat.entries(), ["golem"]);
    assert_eq!(each(&seat.screen()["bar"], "tone"), json!(["grave", "primary"]));
    seat.press(&[Input::Confirm]);
    assert_eq!(seat.entries(), ["golem", "pass"]);
}

#[test]
fn right_goes_right_in_the_build_row() {
    let mut seat = after(&HOMEBASE, Mode::Solo, "");
    seat.press(&[RIGHT]);
    assert_eq!(each(&seat.screen()["words"], "has_cursor"), json!([false, true, false]));
}

#[test]
fn an_interlude_gives_nothing_away_and_offers_nothing() {
    let seat = after(&HOMEBASE, Mode::Solo, "golem");
    let interlude = serde_json::to_value(seat.session.interlude().unwrap()).unwrap();
    assert_eq!(interlude["busy"], "Your opponent is moving…");
    assert_eq!(
        [&interlude["news"], &interlude["recent"], &interlude["buttons"]],
        [&json!(null), &json!([]), &json!([])]
    );
    assert_eq!(each(&interlude["bar"], "input"), each(&seat.screen()["bar"], "input"));
    assert_eq!(each(&interlude["bar"], "is_enabled"), json!([false, false, false]));
}

#[test]
fn against_the_bot_a_complete_move_plays_at_once_until_confirm_is_turned_on() {
    let mut seat = after(&WINDMILLS2, Mode::Bot, "");
    seat.come_back();
    seat.build(&advised(&seat).unwrap());
    assert_eq!(seat.entries().len(), 2);
    seat.press(&[Input::SwitchConfirm]);
    seat.come_back();
    seat.build(&advised(&seat).unwrap());
    assert_eq!(seat.entries().len(), 2);
}

#[test]
fn between_friends_a_move_always_waits() {
    let [mut white, _] = Seat::friends(&DRAUGHTAGONS2, "H8-G7 D1-E1");
    white.come_back();
    assert!(!white.offers(Input::SwitchConfirm));
    white.build("G7-F6");
    assert_eq!(white.entries().len(), 2);
}

#[test]
fn an_armys_orders_are_kept_until_they_are_confirmed() {
    let mut seat = after(&HOMEBASE, Mode::Solo, "");
    seat.come_back();
    let turn = advised(&seat).unwrap();
    seat.build(&turn);
    seat.come_back();
    assert_ne!(seat.screen()["faded"], json!([]));
    seat.press(&[Input::Confirm]);
    assert_eq!(seat.entries(), [turn]);
    seat.come_back();
    assert_eq!(seat.screen()["draft"], json!(null));
}

#[test]
fn the_speed_is_kept() {
    let mut seat = Seat::timed();
    seat.press(&[Input::Faster, Input::Faster]);
    seat.come_back();
    assert_eq!(seat.session.screen().clock().unwrap().speed, 5);
}

#[test]
fn a_guest_has_the_buttons_before_taking_the_seat() {
    let [_, mut guest] = Seat::friends(&DRAUGHTAGONS2, "H8-G7");
    guest.build("D1-E1");
    assert_eq!(each(&guest.screen()["bar"], "is_enabled"), json!([true, true, true]));
}
