//! How long and how fair each game is with the bot on both sides:
//! `games [NODES [GAMES [FIRST_SEED]]] [GAME...]`.

use std::collections::BTreeSet;

use pbm::bot::Level;
use pbm::game::{Outcome, Side};

use crate::arguments::Arguments;
use crate::duel::{self, Bot};

/// The weaker bot has this many times fewer positions.
const HANDICAP: u64 = 30;
/// The classic rules are played this many times less often, because most of their games are long.
const FEWER_CLASSIC_GAMES: u64 = 4;

/// The two games of one seed: between equal bots, and against the weaker one.
struct Trial {
    map: Option<&'static str>,
    outcome: Option<Outcome>,
    turns: Vec<String>,
    /// The stronger bot's score, in per cent.
    stronger: f64,
}

pub fn print(arguments: &Arguments) {
    let bot = Bot { level: Level::Hard, nodes: arguments.number(0, 10_000) };
    let weaker = Bot { nodes: bot.nodes / HANDICAP, ..bot };
    let postal_games = arguments.number(1, 400);
    let first_seed = arguments.number(2, 0);
    println!(
        "| Game | Games | Distinct | Median turns | 9 in 10 within | Draws | First mover wins | Stronger scores |"
    );
    println!("|---|---|---|---|---|---|---|---|");
    for rules in arguments.games() {
        let is_postal = rules.classic().is_some();
        let games = if is_postal { postal_games } else { postal_games.div_ceil(FEWER_CLASSIC_GAMES) };
        let trial = |seed| {
            let (ending, turns) = duel::play(rules, [bot; 2], seed);
            let stronger = duel::score(rules, bot, weaker, seed..seed + 1);
            Trial { map: duel::map_of(rules, seed), outcome: ending.outcome(), turns, stronger }
        };
        let trials: Vec<Trial> = (first_seed..first_seed + games).map(trial).collect();
        print_row(&format!("`{}`", rules.name()), trials.iter().collect());
        for map in trials.iter().filter_map(|trial| trial.map).collect::<BTreeSet<_>>() {
            print_row(&format!("on `{map}`"), trials.iter().filter(|trial| trial.map == Some(map)).collect());
        }
    }
}

fn print_row(name: &str, trials: Vec<&Trial>) {
    let games = trials.len();
    let distinct = trials.iter().map(|trial| &trial.turns).collect::<BTreeSet<_>>().len();
    let mut lengths: Vec<usize> = trials.iter().map(|trial| trial.turns.len()).collect();
    lengths.sort_unstable();
    let median = lengths[games / 2];
    let nine_in_ten = lengths[(9 * games).div_ceil(10) - 1];
    let share = |outcome| {
        100.0 * trials.iter().filter(|trial| trial.outcome == Some(outcome)).count() as f64 / games as f64
    };
    println!(
        "| {name} | {games} | {distinct} | {median} | {nine_in_ten} | {:.0}% | {:.0}% | {:.0}% |",
        share(Outcome::Draw),
        share(Outcome::Won(Side::First)),
        trials.iter().map(|trial| trial.stronger).sum::<f64>() / games as f64,
    );
}
