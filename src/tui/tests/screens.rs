use ratatui::style::Color;

use super::*;
use crate::games::{ALL, ASTROLOGIC, DRAUGHTAGONS, HOMEBASE, WINDMILLS};

#[test]
fn the_menu_scrolls_through_waiting_games_and_opens_one() {
    let game = after(&invitation(&WINDMILLS, Mode::Hotseat), "B2");
    let waiting = (1..=30).map(|number| (format!("game number {number}"), game.clone())).collect();
    let mut player = Player::with(Memory { waiting, ..Memory::default() }, Opening::Menu, true);
    ALL.iter().for_each(|rules| player.sees(rules.title));
    (1..30).for_each(|_| player.press("Down"));
    player.click("game number 30");
    player.sees("1. sun B2");
}

#[test]
fn setup_chooses_the_company_and_the_options() {
    let mut player = Player::opening(Opening::Setup(&HOMEBASE));
    player.press("Left Down Right Enter");
    let state = player.newest().view(None).state();
    assert_eq!([&state["mode"], &state["options"]["map"]], ["solo", "rivers"]);

    let mut player = Player::opening(Opening::Setup(&ASTROLOGIC));
    player.press("Right Down");
    (0..20).for_each(|_| player.press("Left"));
    player.press("Enter");
    assert_eq!(player.newest().view(None).state()["options"]["goal"], 1);
    assert_eq!(player.app.take_clipboard(), Some(player.newest().to_string()));
    player.sees("Send the log");
}

#[test]
fn the_rules_are_one_key_away_and_scroll_to_their_end() {
    for rules in ALL {
        let mut player = Player::at(after(&invitation(rules, Mode::Hotseat), ""));
        player.press("?");
        player.sees(rules.title);
        player.does_not_see("`");
        (0..30).for_each(|_| player.press("Space"));
        player.sees(rules.page.split_whitespace().last().unwrap().trim_matches(['`', '|', '.']));
        player.press("Esc");
        player.sees("Turn 1");
    }
}

#[test]
fn pasted_text_is_never_taken_for_keys() {
    let mut player = Player::at(after(&invitation(&WINDMILLS, Mode::Hotseat), ""));
    player.send(Event::Paste("xyq".to_owned()));
    player.sees("That did not work");
    player.has_signed(&[]);
}

#[test]
fn with_no_colour_destinations_are_stars() {
    for (rules, turns, piece, destination) in
        [(&DRAUGHTAGONS, "", "G7", "F6"), (&WINDMILLS, "A1 E6", "A1", "A2")]
    {
        let game = after(&invitation(rules, Mode::Hotseat), turns);
        let mut player = Player::with(Memory::default(), Opening::Game(Box::new(game)), false);
        player.does_not_see("*");
        player.click_cells(piece);
        assert_eq!(player.screen().matches('*').count(), if turns.is_empty() { 3 } else { 2 });
        player.click_cells(destination);
        player.sees(&format!("{piece}-{destination}"));
        let spots = &player.terminal.backend().buffer().content;
        assert!(spots.iter().all(|spot| (spot.fg, spot.bg) == (Color::Reset, Color::Reset)));
    }
}

#[test]
fn every_screen_survives_every_size() {
    for (rules, coloured) in ALL.iter().flat_map(|rules| [(rules, true), (rules, false)]) {
        let mut player = Player::with(Memory::default(), Opening::Setup(rules), coloured);
        for keys in ["Up Down", "Enter Enter Right", "?", "Esc x", "y", "m"] {
            player.press(keys);
            player.wait(60.0);
            let before = player.screen();
            for (width, height) in
                [(1, 1), (1, 40), (90, 1), (39, 11), (40, 12), (40, 50), (63, 21), (150, 12), (140, 48)]
            {
                player.resize(width, height);
            }
            player.resize(80, 24);
            assert_eq!(player.screen(), before);
        }
    }
}

#[test]
fn every_board_fits_under_a_status_line() {
    for rules in ALL {
        let mut player = Player::at(after(&invitation(rules, Mode::Hotseat), ""));
        player.resize(80, 23);
        player.does_not_see("does not fit");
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
        let mut player = Player::at(after(&invitation(rules, Mode::Hotseat), ""));
        let mut noise = 1u32;
        for _ in 0..400 {
            noise = noise.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            let [a, b, c, _] = noise.to_be_bytes();
            match a % 4 {
                0 => player.click_at((u16::from(b % 52), u16::from(c % 22))),
                _ => player.press(keys[usize::from(b) % keys.len()]),
            }
            player.does_not_see("That did not work");
        }
        assert!(!player.memory.borrow().signed.is_empty(), "{}", rules.title);
    }
}
