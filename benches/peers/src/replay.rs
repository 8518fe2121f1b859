//! Checked replay from text, rules only, beside shakmaty doing the same for chess.

use std::hint::black_box;
use std::time::Instant;

use pbm::game::{Position, Rules};
use shakmaty::uci::UciMove;
use shakmaty::{CastlingMode, Chess, Position as _};

use crate::games::Noise;
use crate::median;

const GAMES: u64 = 300;
const LONGEST: usize = 200;
const ROUNDS: usize = 41;

type Script = Vec<String>;

fn chess_game(seed: u64) -> Script {
    let (mut position, mut noise, mut script) = (Chess::default(), Noise::new(seed), Vec::new());
    while !position.is_game_over() && script.len() < LONGEST {
        let moves = position.legal_moves();
        let chosen = moves[noise.below(moves.len())];
        script.push(chosen.to_uci(CastlingMode::Standard).to_string());
        position.play_unchecked(chosen);
    }
    script
}

fn replay_chess(_: u64, script: &Script) {
    let mut position = Chess::default();
    for text in script {
        let checked = text.parse::<UciMove>().unwrap().to_move(&position).unwrap();
        position.play_unchecked(checked);
        black_box(position.is_game_over());
    }
}

/// Plays the turns that `next` gives, with dice that depend on the seed alone.
fn play<T: AsRef<str>>(rules: &'static Rules, seed: u64, mut next: impl FnMut(&Position) -> Option<T>) {
    let (mut position, mut dice) = (Position::new(rules, &[], false).unwrap(), Noise::new(!seed));
    while let Some(turn) = next(&position) {
        position.play(turn.as_ref()).unwrap();
        position.roll(&mut |bound| dice.below(bound as usize) as u32);
        black_box(position.outcome());
    }
}

fn pbm_game(rules: &'static Rules, seed: u64) -> Script {
    let (mut noise, mut script) = (Noise::new(seed), Vec::new());
    play(rules, seed, |position| {
        let turn = (position.outcome().is_none() && script.len() < LONGEST).then(|| noise.turn(position))?;
        script.push(turn.clone());
        Some(turn)
    });
    script
}

/// In millions of moves a second.
fn rate(scripts: &[Script], replay: impl Fn(u64, &Script)) -> f64 {
    let started = Instant::now();
    (0..).zip(scripts).for_each(|(seed, script)| replay(seed, script));
    scripts.iter().map(Vec::len).sum::<usize>() as f64 / started.elapsed().as_secs_f64() / 1e6
}

pub fn run() {
    let chess: Vec<Script> = (0..GAMES).map(chess_game).collect();
    println!("| Game | Million moves a second | shakmaty | Ratio |\n|---|---|---|---|");
    for rules in [&pbm::games::DRAUGHTAGONS, &pbm::games::WINDMILLS] {
        let scripts: Vec<Script> = (0..GAMES).map(|seed| pbm_game(rules, seed)).collect();
        let replay = |seed, script: &Script| {
            let mut turns = script.iter();
            play(rules, seed, |_| turns.next());
        };
        let (ours, theirs): (Vec<f64>, Vec<f64>) =
            (0..ROUNDS).map(|_| (rate(&scripts, replay), rate(&chess, replay_chess))).unzip();
        let (ours, theirs) = (median(ours), median(theirs));
        println!("| {} | {ours:.1} | {theirs:.1} | {:.2} |", rules.name(), ours / theirs);
    }
}
