//! How each Homebase map plays when both sides simply attack: `maps [GAMES]`.

use pbm::game::{Outcome, Side};
use pbm::games::HOMEBASE;
use pbm::log::Mode;

use crate::arguments::Arguments;
use crate::rivals::army::{Policy, Terrain};
use crate::rivals::luck::Luck;
use crate::rivals::refereed::Refereed;

pub fn print(arguments: &Arguments) {
    let games = arguments.number(0, 500);
    println!("| Map | Base to base | Game | Red wins | Blue wins | Draws | Median turns each |");
    println!("|---|---|---|---|---|---|---|");
    for map in HOMEBASE.options()[0].choices() {
        let start = |mode, seed| Refereed::new(&HOMEBASE, &[("map", map)], mode, seed);
        let terrain = Terrain::of(&start(Mode::Solo, 0).state);
        for (mode, name, players) in [(Mode::Hotseat, "two players", 2), (Mode::Solo, "solo", 1)] {
            let mut outcomes = Vec::new();
            let mut lengths = Vec::new();
            for seed in 0..games {
                let mut game = start(mode, seed);
                let mut luck = Luck::new(seed);
                outcomes.push(
                    game.play_out(|game, side| terrain.turn(Policy::Attack, &game.state, side, &mut luck)),
                );
                lengths.push(game.position.turns().div_ceil(players));
            }
            lengths.sort_unstable();
            let [red, blue, draws] = [Outcome::Won(Side::First), Outcome::Won(Side::Second), Outcome::Draw]
                .map(|wanted| outcomes.iter().filter(|&&outcome| outcome == wanted).count());
            let length = terrain.distances[0][&terrain.bases[1]];
            let median = lengths[lengths.len() / 2];
            println!("| {map} | {length} | {name} | {red} | {blue} | {draws} | {median} |");
        }
    }
}
