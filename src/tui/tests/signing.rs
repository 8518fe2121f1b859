use super::*;
use crate::games::{ASTROLOGIC, DRAUGHTAGONS, HOMEBASE, WINDMILLS};
use crate::referee::Awaits;

fn from_friend(rules: &'static Rules, turn: &str) -> Match {
    let start = Match::start(&invitation(rules, Mode::TwoPlayer), &friend(), [5; 16]).unwrap();
    if turn.is_empty() { start } else { start.play(&friend(), turn, [5; 16]).unwrap() }
}

#[test]
fn a_confirmed_turn_goes_to_the_clipboard_and_the_reply_is_pasted_in() {
    let mut player = Player::at(from_friend(&DRAUGHTAGONS, "G7-F6"));
    player.sees("you are black");
    player.sees("1. white G7-F6");
    player.click_cells("E5 G7");
    assert_eq!(player.app.take_clipboard(), None);
    player.press("Enter");
    assert_eq!(player.app.take_clipboard(), Some(player.newest().to_string()));
    player.sees("Send the log");
    player.click_cells("E4 F5");
    player.press("Enter c x");
    player.has_signed(&["E5xG7"]);

    let reply = player.newest().play(&friend(), "H8xF6", [5; 16]).unwrap();
    player.send(Event::Paste(format!("Your go!\r{reply}\r")));
    player.sees("3. white H8xF6");
    player.sees("Turn 4: black to move");
}

#[test]
fn quitting_signs_nothing() {
    for way_out in ["q", "Ctrl-C"] {
        let mut player = Player::at(from_friend(&DRAUGHTAGONS, "G7-F6"));
        player.click_cells("E5 G7");
        player.press(way_out);
        assert!(player.app.has_quit());
        player.has_signed(&[]);
    }
}

#[test]
fn joining_waits_for_a_confirmation() {
    let mut player = Player::at(from_friend(&ASTROLOGIC, ""));
    player.press("Right Down");
    player.has_signed(&[]);
    player.press("Enter");
    player.has_signed(&["join"]);
}

#[test]
fn the_sealed_roll_is_shown_to_the_player_who_answers_it() {
    let game = after(&invitation(&WINDMILLS, Mode::TwoPlayer), "A1").play(&friend(), "E6", [5; 16]).unwrap();
    let mut player = Player::at(game);
    player.sees("knight C3-");
    player.press("h");
    player.sees("knight C3-");
}

#[test]
fn revealing_waits_for_a_confirmation() {
    // The friend walks onto the base by combat, so the last roll is this player's to publish.
    let terms = invitation(&HOMEBASE, Mode::TwoPlayer);
    let mut game = Match::start(&terms, &me(), [3; 16]).unwrap();
    while game.view(Some(&me())).awaits().unwrap().0 != Awaits::Reveal {
        let orders = game.view(Some(&me())).position().orders();
        let base = game.view(None).scene().fixtures[0].cell;
        let is_guarded = game.view(Some(&me())).scene().piece_at(base).is_some();
        let guard =
            orders.iter().find(|order| !is_guarded && order.path().is_some_and(|path| path.end() == base));
        game = game.play(&me(), &guard.unwrap_or(&orders[0]).to_string(), [3; 16]).unwrap();
        game = game.play(&friend(), &bot_turn(&game, &friend()).unwrap(), [5; 16]).unwrap();
    }
    let mut player = Player::at(game);
    player.sees("Blue wins");
    player.has_signed(&[]);
    player.press("Enter");
    player.has_signed(&["reveal"]);
}

#[test]
fn resigning_asks_first_and_the_result_stays_up() {
    let mut player = Player::at(from_friend(&DRAUGHTAGONS, "G7-F6"));
    player.press("x Enter n");
    player.has_signed(&[]);
    player.click("resign");
    player.click("yes");
    player.has_signed(&["resign"]);
    player.wait(600.0);
    player.press("Enter Space Esc");
    player.sees("White wins: black resigned.");
    player.sees("█▀▀▀▄ █▀▀▀▀ █▀▀▀▀");
    player.press("b");
    player.does_not_see("█");
}

#[test]
fn a_draw_is_offered_with_a_move_and_accepted_after_a_yes() {
    let mut player = Player::at(after(&invitation(&WINDMILLS, Mode::Hotseat), ""));
    player.press("a y o");
    player.click_cells("A1");
    player.press("Enter a");
    player.has_signed(&["A1+offer"]);
    player.press("y");
    player.has_signed(&["A1+offer", "accept"]);
    player.sees("Draw: both players agreed.");
}

#[test]
fn a_frame_says_that_the_bot_is_thinking() {
    let mut player = Player::at(after(&invitation(&WINDMILLS, Mode::Bot), ""));
    player.click_cells("A1");
    player.app.handle(key("Enter"));
    player.draw();
    player.sees("The bot is thinking");
    player.has_signed(&[]);
    player.settle();
    player.sees("2. moon");
}

#[test]
fn a_failure_to_sign_is_shown_and_keeps_the_move() {
    let mut player = Player::at(after(&invitation(&WINDMILLS, Mode::Hotseat), ""));
    player.memory.borrow_mut().fault = Some("The disk is full.\x1b[2J");
    player.click_cells("A1");
    player.press("Enter");
    player.sees("The disk is full.");
    player.does_not_see("\x1b");
    player.memory.borrow_mut().fault = None;
    player.press("Esc Enter");
    player.has_signed(&["A1"]);
}

#[test]
fn a_game_that_the_host_refuses_is_not_shown_and_warnings_come_first() {
    let opening = || Opening::Game(Box::new(from_friend(&WINDMILLS, "A1")));
    let mut player =
        Player::with(Memory { fault: Some("This log is old."), ..Memory::default() }, opening(), true);
    player.sees("This log is old.");
    player.press("Enter");
    player.does_not_see("sun A1");

    let warnings = vec!["It may be old.".to_owned()];
    let mut player = Player::with(Memory { warnings, ..Memory::default() }, opening(), true);
    player.sees("It may be old.");
    player.press("Enter");
    player.sees("sun A1");
}

#[test]
fn someone_who_only_watches_is_told_of_no_victory() {
    let other = SecretKey::from_bytes([9; 32]);
    let mut player = Player::at(from_friend(&DRAUGHTAGONS, "G7-F6").play(&other, "resign", [5; 16]).unwrap());
    // Here the banner is too narrow for large letters, so its word can be read.
    player.resize(66, 24);
    player.sees("THE END");
}
