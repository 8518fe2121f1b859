//! The form for a new game.

use pbm::bot::Level;
use pbm::games::{ALL, DRAUGHTAGONS};
use pbm::log::Mode;
use pbm::session::{Terms, in_menu_order};

#[test]
fn the_postal_rules_come_first_and_a_classic_game_points_friends_to_them() {
    let games = in_menu_order(ALL);
    assert!(games[..5].iter().all(|rules| rules.classic().is_some()));
    let mut terms = Terms::new(&DRAUGHTAGONS);
    terms.set(0, "a friend");
    assert!(terms.about().contains(DRAUGHTAGONS.postal().unwrap().title()));
    assert_eq!((terms.invitation([0; 8]).mode, terms.level()), (Mode::TwoPlayer, None));
}

#[test]
fn the_bot_starts_at_its_normal_level() {
    let mut terms = Terms::new(&DRAUGHTAGONS);
    assert_eq!(terms.level(), Some(Level::Normal));
    terms.set(1, "easy");
    terms.set(1, "impossible");
    assert_eq!(terms.level(), Some(Level::Easy));
}
