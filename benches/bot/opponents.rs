//! How well the bot plays simple opponents: `opponents [NODES [GAMES_A_SIDE [FIRST_SEED]]] [GAME...]`.

use pbm::game::{Outcome, Side};

use crate::arguments::Arguments;
use crate::rivals::{Policy, play};

pub fn print(arguments: &Arguments) {
    let budget = arguments.number(0, 5000);
    let games = 2 * arguments.number(1, 100);
    let first_seed = arguments.number(2, 0);
    println!("| Game | Against | Won | Drawn | Lost | Share won |");
    println!("|---|---|---|---|---|---|");
    for rules in arguments.games() {
        let mut rivals = vec![(Policy::Random, "random"), (Policy::Greedy, "greedy")];
        if rules.name().starts_with("homebase") {
            rivals.extend([(Policy::Attack, "attacker"), (Policy::ScoutRush, "scout rush")]);
        }
        for (rival, name) in rivals {
            let [mut won, mut drawn, mut lost] = [0; 3];
            for seed in first_seed..first_seed + games {
                let bot = Side::BOTH[seed as usize % 2];
                match play(rules, rival, bot, budget, seed) {
                    Outcome::Won(winner) if winner == bot => won += 1,
                    Outcome::Won(_) => lost += 1,
                    _ => drawn += 1,
                }
            }
            let share = 100.0 * f64::from(won) / games as f64;
            println!("| `{}` | {name} | {won} | {drawn} | {lost} | {share:.1}% |", rules.name());
        }
    }
}
