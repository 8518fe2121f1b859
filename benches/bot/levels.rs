//! What each of the bot's levels scores against the one below:
//! `levels [NODES [GAMES [FIRST_SEED]]] [GAME...]`.

use pbm::bot::Level;

use crate::arguments::Arguments;
use crate::duel::{self, Bot};

pub fn print(arguments: &Arguments) {
    let [easy, normal, hard] = Level::ALL.map(|level| Bot { level, nodes: arguments.number(0, 10_000) });
    let first_seed = arguments.number(2, 0);
    let seeds = first_seed..first_seed + arguments.number(1, 200);
    println!("| Game | Normal against easy | Hard against normal |");
    println!("|---|---|---|");
    for rules in arguments.games() {
        let lower = duel::score(rules, normal, easy, seeds.clone());
        let upper = duel::score(rules, hard, normal, seeds.clone());
        println!("| `{}` | {lower:.0}% | {upper:.0}% |", rules.name());
    }
}
