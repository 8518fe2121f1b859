use ratatui::style::Color;

use super::*;
use crate::bot::Level;
use crate::games::{ALL, ASTROLOGIC, DRAUGHTAGONS, HOMEBASE, WINDMILLS};
use crate::player::Thinking;

#[test]
fn the_menu_scrolls_through_waiting_games_and_opens_one() {
    let machine = Machine::new(1);
    for seed in 0..30 {
        machine.after(&Invitation { seed: [seed; 8], ..invitation(&WINDMILLS, Mode::Hotseat) }, "B2");
    }
    let mut person = Person::with(machine, Opening::Menu, true);
    person.sees("Waiting for you: 30");
    let rows = |person: &Person| person.screen().matches("(turn 2,").count();
    assert_eq!(rows(&person), 18);
    person.resize(80, 50);
    assert_eq!(rows(&person), 30);
    person.resize(80, 24);
    person.press("Up");
    ALL.iter().for_each(|rules| person.sees(rules.title()));
    (0..30).for_each(|_| person.press("Down"));
    person.press("Enter");
    person.wait(60.0);
    person.sees("1. sun B2");
}

#[test]
fn the_form_chooses_the_opponent_and_the_options() {
    let mut person = Person::opening(Opening::NewGame(&HOMEBASE));
    person.press("Left Down Right Enter");
    let state = person.newest().view().state();
    assert_eq!([&state["mode"], &state["options"]["map"]], ["solo", "rivers"]);

    let mut person = Person::opening(Opening::NewGame(&ASTROLOGIC));
    person.press("Right Down");
    (0..20).for_each(|_| person.press("Left"));
    person.press("Enter");
    assert_eq!(person.newest().view().state()["options"]["goal"], 1);
    assert_eq!(person.app.take_clipboard(), Some(person.newest().game().to_string()));
    person.sees("Send the log to your");
}

#[test]
fn a_game_remembers_its_level_until_the_command_line_gives_another() {
    let mut person = Person::opening(Opening::NewGame(&WINDMILLS));
    person.sees("normal");
    person.press("Down Left Enter Esc m Enter");
    person.sees("bot: easy");
    let thinking = Thinking::new(Some(Level::Hard), thinking().effort);
    person.app =
        App::new(person.machine.0, Settings { thinking, ..settings(true) }, board_of(person.newest()));
    person.draw();
    person.sees("bot: hard");
    person.click_cells("A1");
    person.press("Enter");
    assert_eq!(person.newest().level(), Some(Level::Hard));
}

#[test]
fn the_rules_are_one_key_away_and_scroll_to_their_end() {
    for rules in ALL {
        let mut person = Person::hotseat(rules, "");
        person.press("?");
        person.sees(rules.title());
        person.does_not_see("`");
        (0..30).for_each(|_| person.press("Space"));
        let (for_players, _) = rules.page().split_once("## Dice").unwrap();
        person.sees(for_players.split_whitespace().last().unwrap().trim_matches(['`', '|', '.']));
        person.does_not_see("below(");
        person.does_not_see("The state");
        person.press("Esc");
        person.sees("Turn 1");
    }
}

#[test]
fn pasted_text_is_never_taken_for_keys() {
    let mut person = Person::hotseat(&WINDMILLS, "");
    person.send(Event::Paste("xyq".to_owned()));
    person.sees("That did not work");
    person.has_signed(&[]);
}

#[test]
fn with_no_colour_destinations_are_stars() {
    for (rules, turns, piece, destination) in
        [(&DRAUGHTAGONS, "", "G7", "F6"), (&WINDMILLS, "A1 E6", "A1", "A2")]
    {
        let machine = Machine::new(1);
        let game = machine.after(&invitation(rules, Mode::Hotseat), turns);
        let mut person = Person::with(machine, board_of(game), false);
        person.does_not_see("*");
        person.click_cells(piece);
        assert_eq!(person.screen().matches('*').count(), if turns.is_empty() { 3 } else { 2 });
        person.click_cells(destination);
        person.sees(&format!("{piece}-{destination}"));
        let spots = &person.terminal.backend().buffer().content;
        assert!(spots.iter().all(|spot| (spot.fg, spot.bg) == (Color::Reset, Color::Reset)));
    }
}

#[test]
fn every_screen_survives_every_size() {
    for (rules, coloured) in ALL.iter().flat_map(|rules| [(rules, true), (rules, false)]) {
        let mut person = Person::with(Machine::new(1), Opening::NewGame(rules), coloured);
        for keys in ["Up Down", "Enter Enter Right", "?", "Esc x", "y", "m"] {
            person.press(keys);
            person.wait(60.0);
            let before = person.screen();
            for (width, height) in
                [(1, 1), (1, 40), (90, 1), (39, 11), (40, 12), (40, 50), (63, 21), (150, 12), (140, 48)]
            {
                person.resize(width, height);
            }
            person.resize(80, 24);
            assert_eq!(person.screen(), before);
        }
    }
}

#[test]
fn every_board_fits_under_a_status_line() {
    for rules in ALL {
        let mut person = Person::hotseat(rules, "");
        person.resize(80, 23);
        person.does_not_see("does not fit");
    }
}

#[test]
fn random_keys_and_clicks_sign_only_legal_turns() {
    let keys = [
        "Up",
        "Down",
        "Left",
        "Right",
        "Enter",
        "Tab Enter",
        "Tab Enter Enter",
        "Tab",
        "Space",
        "u",
        "c",
        "o",
        "r",
    ];
    for rules in ALL {
        let mut person = Person::hotseat(rules, "");
        let mut noise = 1u32;
        for _ in 0..400 {
            noise = noise.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            let [a, b, c, _] = noise.to_be_bytes();
            match a % 4 {
                0 => person.click_at((u16::from(b % 52), u16::from(c % 22))),
                _ => person.press(keys[usize::from(b) % keys.len()]),
            }
            person.does_not_see("That did not work");
        }
        assert!(!person.signed().is_empty(), "{}", rules.title());
    }
}

#[test]
fn a_key_typed_ahead_does_not_close_a_message() {
    let mut person = Person::opening(Opening::Menu);
    let earlier = Press::key(person.now);
    person.send(Event::Paste("Hello".to_owned()));
    person.app.handle(key("Enter"), earlier);
    person.settle();
    person.sees("That did not work");
    person.press("Enter");
    person.sees("Start a game");
}

/// Each with its width in columns.
const NAMES: [(&str, i32); 6] =
    [("Ann", 3), ("李小龙", 6), ("Zoe\u{308}", 3), ("👩\u{200d}🚀", 2), ("❤\u{fe0f}🇳🇴", 4), ("علاء", 4)];

#[test]
fn names_in_any_script_are_measured_wrapped_and_cut_by_their_columns() {
    use crate::tui::canvas::{cut, padded, width_of, wrap};
    for (name, width) in NAMES {
        assert_eq!(width_of(name), width, "{name}");
        assert_eq!(padded(name, width + 2), format!("{name}  "));
        assert_eq!(cut(&name.repeat(3), 2 * width), name.repeat(2));
        let text = [name; 12].join(" ");
        for room in 6..30 {
            let lines = wrap(&text, room);
            assert!(lines.iter().all(|line| width_of(line) <= room), "{room}: {lines:?}");
            assert_eq!(lines.join(" "), text);
        }
    }
    assert_eq!([cut("李小龙", 5), cut("a🇳🇴", 2)], ["李小", "a"]);
}

#[test]
fn what_is_drawn_after_or_over_a_wide_name_keeps_its_place() {
    use crate::tui::canvas::{Area, Canvas};
    let plain = crate::tui::palette::PLAIN;
    for (name, width) in NAMES {
        let mut buffer = buffer::Buffer::empty(ratatui::layout::Rect::new(0, 0, 12, 4));
        let mut canvas = Canvas::new(&mut buffer, false);
        let after = canvas.text(0, 0, name, plain);
        canvas.text(after, 0, "!", plain);
        canvas.text(0, 1, &format!("{name}!"), plain);
        canvas.text(0, 2, "李小龙", plain);
        canvas.frame(Area::new(3, 2, 5, 2), plain);
        assert_eq!([0, 1].map(|y| buffer[(width as u16, y)].symbol()), ["!", "!"], "{name}");
        assert_eq!([0, 2, 3].map(|x| buffer[(x, 2)].symbol()), ["李", " ", "╭"]);
    }
}
