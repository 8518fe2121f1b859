//! Keeps `docs/adding-a-game.md` true.

#[path = "../examples/sixth_game.rs"]
#[allow(dead_code, reason = "the example's main is not called")]
mod example;

use pbm::log::LogError;
use pbm::referee::Match;

#[test]
fn the_sixth_game_is_played_to_its_end_with_sealed_dice() {
    let game = example::play_by_message().unwrap();
    let state = game.view(None).state();
    assert_eq!((state["game"].as_str(), state["dice"].as_str()), (Some("sprint"), Some("sealed")));
    let board = state["board"].as_object().unwrap();
    assert_eq!(
        board.iter().filter(|(cell, side)| cell.ends_with("12") && **side == state["result"]).count(),
        3
    );
    assert!(pbm::render::text(&game.view(None).scene()).contains("all three runners are home"));

    let unpacked = Match::verify_among(&game.packed(), &[&example::SPRINT]).unwrap();
    assert_eq!(unpacked.view(None).state(), state);
    assert!(matches!(Match::verify(&game.to_string()), Err(LogError::Newer(_))));
}

#[test]
fn the_code_on_the_page_is_the_examples() {
    let squeezed = |code: &str| code.split_whitespace().collect::<Vec<_>>().join(" ");
    let example = squeezed(include_str!("../examples/sixth_game.rs"));
    let excerpts: Vec<&str> = include_str!("../docs/adding-a-game.md").split("```rust").skip(1).collect();
    assert!(excerpts.len() >= 5);
    for excerpt in excerpts {
        let code = excerpt.split("```").next().unwrap();
        assert!(example.contains(&squeezed(code)), "not in the example:{code}");
    }
}
