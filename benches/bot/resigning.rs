//! Whether the bot resigns only what is lost: `resigning [NODES [GAMES [FIRST_SEED]]] [GAME...]`.
//!
//! The hard bot plays the normal one, and both play on after the turn at which one would have resigned.

use pbm::bot::{Level, Role};
use pbm::game::{Outcome, Phase, Position, Side};

use crate::arguments::Arguments;
use crate::duel::{self, Bot};

/// The side that would resign here, if one would.
fn resigner(position: &Position, bots: [Bot; 2], seed: u64) -> Option<Side> {
    let Phase::Turn(side) = position.phase() else { return None };
    let turn = bots[side.index()].turn_as(Role::Opponent, position, seed)?;
    (turn.to_string() == "resign").then_some(side)
}

pub fn print(arguments: &Arguments) {
    let nodes = arguments.number(0, 10_000);
    let first_seed = arguments.number(2, 0);
    let games = arguments.number(1, 50);
    println!("| Game | Games | Resigned | Not lost when played on | Turns spared, on average |");
    println!("|---|---|---|---|---|");
    for rules in arguments.games() {
        let [mut resigned, mut not_lost, mut turns_spared] = [0; 3];
        for seed in first_seed..first_seed + games {
            let mut bots = [Level::Hard, Level::Normal].map(|level| Bot { level, nodes });
            bots.rotate_left(seed as usize % 2);
            let mut resignation = None;
            let (last, _) = duel::watch(rules, bots, seed, |position| {
                if resignation.is_none() {
                    resignation = resigner(position, bots, seed).map(|side| (side, position.turns()));
                }
            });
            if let Some((side, turn)) = resignation {
                resigned += 1;
                not_lost += usize::from(last.outcome() != Some(Outcome::Won(side.other())));
                turns_spared += last.turns() - turn;
            }
        }
        let average = turns_spared as f64 / resigned.max(1) as f64;
        println!("| `{}` | {games} | {resigned} | {not_lost} | {average:.0} |", rules.name());
    }
}
