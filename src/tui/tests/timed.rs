use super::*;
use crate::games::OFLAMERON;
use crate::tui::timer::Timer;

fn timed() -> Player {
    Player::opening(Opening::Timed(Box::new(after(&invitation(&OFLAMERON, Mode::Solo), ""))))
}

fn bar(player: &Player) -> usize {
    player.screen().matches('░').count()
}

#[test]
fn the_bar_shrinks_and_its_end_confirms() {
    let mut player = timed();
    player.wait(60.0);
    assert_eq!(bar(&player), 0);
    player.press("Space Left");
    player.wait(2.0);
    let spent = bar(&player);
    player.wait(2.9);
    assert!(0 < spent && spent < bar(&player));
    player.has_signed(&[]);
    player.wait(0.2);
    player.has_signed(&["E4"]);
    assert_eq!(bar(&player), 0);
}

#[test]
fn keys_change_the_speed() {
    let mut player = timed();
    player.press("Space + + -");
    player.sees("speed 4: 4.0 seconds");
    player.wait(4.1);
    player.has_signed(&["E5"]);
}

#[test]
fn a_higher_level_is_faster() {
    let runs_out_at = |level| {
        let mut timer = Timer::new();
        timer.refill(level);
        timer.run(Duration::from_secs_f32(4.5))
    };
    assert_eq!([1, 2].map(runs_out_at), [false, true]);
}

#[test]
fn the_rules_a_question_and_a_pause_stop_the_clock() {
    for keys in ["Space ?", "Space x", "Space Space"] {
        let mut player = timed();
        player.press(keys);
        player.wait(60.0);
        player.has_signed(&[]);
    }
}

#[test]
fn left_alone_it_plays_to_the_end() {
    let mut player = Player::opening(Opening::Setup(&OFLAMERON));
    player.press("Left Enter Space");
    (0..31).for_each(|_| player.wait(5.1));
    player.sees("Game over");
    assert!(Match::verify(&player.newest().to_string()).unwrap().view(None).awaits().is_none());
}
