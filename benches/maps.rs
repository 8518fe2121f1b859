//! How each Homebase map plays when both sides simply attack: `cargo bench --bench maps -- [GAMES]`.

mod support {
    pub mod arguments;
    pub mod army;
    pub mod luck;
    pub mod table;
}

use pbm::game::{Outcome, Side};
use pbm::games::HOMEBASE;
use pbm::log::Mode;
use support::arguments::Arguments;
use support::army::{Policy, Terrain};
use support::luck::Luck;
use support::table::Table;

fn main() {
    let games = Arguments::read().number(0, 500);
    println!("| Map | Base to base | Game | Red wins | Blue wins | Draws | Median turns each |");
    println!("|---|---|---|---|---|---|---|");
    for map in HOMEBASE.options()[0].choices() {
        let table = |mode, seed| Table::new(&HOMEBASE, &[("map", map)], mode, seed);
        let terrain = Terrain::of(&table(Mode::Solo, 0).state);
        for (mode, name, players) in [(Mode::Hotseat, "two players", 2), (Mode::Solo, "solo", 1)] {
            let mut outcomes = Vec::new();
            let mut lengths = Vec::new();
            for seed in 0..games {
                let mut table = table(mode, seed);
                let mut luck = Luck::new(seed);
                outcomes.push(
                    table.play_out(|table, side| terrain.turn(Policy::Attack, &table.state, side, &mut luck)),
                );
                lengths.push(table.position.turns().div_ceil(players));
            }
            lengths.sort_unstable();
            let [red, blue, draws] = [Outcome::Won(Side::First), Outcome::Won(Side::Second), Outcome::Draw]
                .map(|wanted| outcomes.iter().filter(|&&outcome| outcome == wanted).count());
            let length = terrain.length();
            let median = lengths[lengths.len() / 2];
            println!("| {map} | {length} | {name} | {red} | {blue} | {draws} | {median} |");
        }
    }
}
