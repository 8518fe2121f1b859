//! Whether a review names a losing move that is planted in a game between bots:
//! `review [GAMES [DEEP_NODES [FIRST_SEED]]] [GAME...]`. With 0 deep nodes, no deep search checks what it blames.
//!
//! A move counts as losing by the results of games alone, so the review's own judgement has no part in planting it.

use std::time::{Duration, Instant};

use pbm::bot::Level;
use pbm::game::{Outcome, Phase, Position, Rules, Side};
use pbm::log::{Mode, SecretKey};
use pbm::referee::{Invitation, Match};
use pbm::review::{Mistake, Review};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use crate::arguments::Arguments;
use crate::duel::Bot;

const PLAYER: Bot = Bot { level: Level::Hard, nodes: 10_000 };
/// A losing move loses every one of this many games from there on. The bot's own move wins at least half.
const PLAYOUTS: u64 = 16;
const TRIES_A_GAME: usize = 24;

fn key() -> SecretKey {
    SecretKey::from_bytes([1; 32])
}

fn after(game: &Match, turn: &str) -> Match {
    game.play(&key(), turn, [0; 16]).expect("the turn is legal")
}

/// The game at each turn from here to its end.
fn played_on(game: Match, seed: u64) -> Vec<Match> {
    let next = |game: &Match| Some(after(game, &PLAYER.turn(game.view(None).position(), seed)?.to_string()));
    std::iter::successors(Some(game), next).collect()
}

/// Who wins after this turn. Each playout has other dice, and bots of another strength.
fn winner_after(position: &Position, turn: &str, playout: u64) -> Option<Side> {
    let bot = Bot { nodes: 1_500 + 300 * playout, ..PLAYER };
    let mut words = ChaCha8Rng::seed_from_u64(playout);
    let mut position = position.clone();
    position.play(turn).expect("the turn is legal");
    loop {
        position.roll(&mut |bound| words.next_u32() % bound);
        match position.outcome() {
            Some(Outcome::Won(side)) => return Some(side),
            Some(_) => return None,
            None => position.play(&bot.turn(&position, playout)?.to_string()).expect("the turn is legal"),
        }
    }
}

/// A finished game that one side has lost by the turn with this number, unless no losing move is found.
fn planted(rules: &'static Rules, seed: u64) -> Option<(Match, usize)> {
    let mut invitation = Invitation::new(rules, seed.to_be_bytes());
    invitation.mode = Mode::Hotseat;
    let honest = played_on(Match::start(&invitation, &key(), [0; 16]).expect("the game starts"), seed);
    let mut words = ChaCha8Rng::seed_from_u64(seed);
    let mut below = |bound: usize| words.next_u32() as usize % bound;
    (0..TRIES_A_GAME).find_map(|_| {
        let index = below(honest.len() - 1);
        let view = honest[index].view(None);
        let position = view.position();
        let Phase::Turn(side) = position.phase() else { return None };
        let orders = position.orders();
        let slip = orders[below(orders.len())].to_string();
        let own_move = &honest[index + 1].log().entries()[index];
        let wins_of_own_move =
            || (0..PLAYOUTS).filter(|&n| winner_after(position, own_move, n) == Some(side));
        let is_losing = slip != *own_move
            && (0..PLAYOUTS).all(|n| winner_after(position, &slip, n) == Some(side.other()))
            && wins_of_own_move().count() as u64 >= PLAYOUTS / 2;
        let game = is_losing.then(|| played_on(after(&honest[index], &slip), seed))?.pop()?;
        let is_lost = game.view(None).position().outcome() == Some(Outcome::Won(side.other()));
        is_lost.then_some((game, index + 1))
    })
}

fn reviewed(game: &Match) -> Review {
    let mut review = Review::start(game, Level::Hard, None).expect("the game is over");
    while review.percent_done() < 100 {
        review.step(|| Duration::ZERO);
    }
    review
}

fn is_preferred_by(deep: Bot, game: &Match, mistake: &Mistake) -> bool {
    let view = game.view_at(mistake.turn - 1).expect("the turn was played");
    deep.turn(view.position(), 0).is_some_and(|turn| turn.to_string() == mistake.played.to_string())
}

pub fn print(arguments: &Arguments) {
    let games = arguments.number(0, 30) as usize;
    let deep = Bot { nodes: arguments.number(1, 6_000_000), ..PLAYER };
    let first_seed = arguments.number(2, 0);
    println!(
        "| Game | Games | Planted move named | Turns blamed | Preferred by the deep search | Median seconds |"
    );
    println!("|---|---|---|---|---|---|");
    for rules in arguments.games().iter().filter(|rules| rules.classic().is_some()) {
        let [mut named, mut blamed, mut preferred] = [0; 3];
        let mut times = Vec::new();
        for (game, turn) in (first_seed..).filter_map(|seed| planted(rules, seed)).take(games) {
            let started = Instant::now();
            let review = reviewed(&game);
            times.push(started.elapsed());
            let mistakes = review.mistakes();
            if mistakes.iter().any(|mistake| mistake.turn == turn) {
                named += 1;
            } else {
                eprintln!("Missed turn {turn} of {game}");
            }
            blamed += mistakes.len();
            if deep.nodes > 0 {
                preferred += mistakes.iter().filter(|mistake| is_preferred_by(deep, &game, mistake)).count();
            }
        }
        times.sort_unstable();
        let median = times[times.len() / 2].as_secs_f64();
        println!("| `{}` | {games} | {named} | {blamed} | {preferred} | {median:.1} |", rules.name());
    }
}
