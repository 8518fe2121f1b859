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
        let seeds = first_seed..first_seed + games;
        let (endings, turns): (Vec<_>, Vec<_>) =
            seeds.clone().map(|seed| duel::play(rules, [bot; 2], seed)).unzip();

        let distinct = turns.iter().collect::<BTreeSet<_>>().len();
        let mut lengths: Vec<usize> = turns.iter().map(Vec::len).collect();
        lengths.sort_unstable();
        let median = lengths[lengths.len() / 2];
        let nine_in_ten = lengths[(9 * lengths.len()).div_ceil(10) - 1];
        let share = |outcome| {
            let count = endings.iter().filter(|ending| ending.outcome() == Some(outcome)).count();
            100.0 * count as f64 / games as f64
        };
        println!(
            "| `{}` | {games} | {distinct} | {median} | {nine_in_ten} | {:.0}% | {:.0}% | {:.0}% |",
            rules.name(),
            share(Outcome::Draw),
            share(Outcome::Won(Side::First)),
            duel::score(rules, bot, weaker, seeds),
        );
    }
}
