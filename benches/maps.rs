//! How each Homebase map plays when both sides simply attack: `cargo bench --bench maps -- [GAMES]`.

mod support;

use pbm::game::{Outcome, Side};
use pbm::games::HOMEBASE;
use pbm::log::Mode;
use support::army::{Policy, Terrain};
use support::{Luck, Table};

fn main() {
    let games: u64 =
        support::arguments().first().map_or(500, |games| games.parse().expect("a number of games"));
    println!("| Map | Base to base | Game | Red wins | Blue wins | Draws | Median turns each |");
    println!("|---|---|---|---|---|---|---|");
    for map in HOMEBASE.options()[0].choices() {
        let table = |mode, seed| Table::new(&HOMEBASE, &[("map", map)], mode, seed);
        let terrain = Terrain::of(&table(Mode::Solo, 0).state);
        for (mode, name, players) in [(Mode::Hotseat, "two players", 2), (Mode::Solo, "solo", 1)] {
            let (mut outcomes, mut lengths) = (Vec::new(), Vec::new());
            for seed in 0..games {
                let (mut table, mut luck) = (table(mode, seed), Luck::new(seed));
                outcomes.push(
                    table.play_out(|table, side| terrain.turn(Policy::Attack, &table.state, side, &mut luck)),
                );
                lengths.push(table.position.turns().div_ceil(players));
            }
            lengths.sort_unstable();
            let [red, blue, draws] = [Outcome::Won(Side::First), Outcome::Won(Side::Second), Outcome::Draw]
                .map(|wanted| outcomes.iter().filter(|&&outcome| outcome == wanted).count());
            let (length, median) = (terrain.length(), lengths[lengths.len() / 2]);
            println!("| {map} | {length} | {name} | {red} | {blue} | {draws} | {median} |");
        }
    }
}
