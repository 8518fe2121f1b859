//! Simple players for the bot to meet. The bot's tests use them too.

pub mod army;
pub mod luck;
pub mod one_order;
pub mod refereed;

pub use army::Policy;
use army::Terrain;
use luck::Luck;
use one_order::Tactic;
use pbm::game::{Outcome, Rules, Side};
use pbm::log::Mode;
use pbm::notation::{Order, Step};
use refereed::Refereed;

/// The material or the lead in score that an order wins at once.
fn gain(game: &Refereed, side: Side, order: &Order) -> i64 {
    let rules = game.position.rules();
    let steps = order.path().map_or(&[][..], |path| path.steps());
    let jumped = |hop: &[Step]| {
        let (from, to) = (hop[0].cell, hop[1].cell);
        i64::from(from.row.abs_diff(to.row).max(from.column.abs_diff(to.column))) - 1
    };
    match rules.name() {
        "draughtagons" | "draughtagons2" => steps.windows(2).map(jumped).sum(),
        "windmills" | "windmills2" => steps.iter().any(|step| step.takes).into(),
        _ => {
            let state = game.state_after(&order.to_string());
            let score = |side| state["score"][rules.side_name(side)].as_i64().unwrap();
            score(side) - score(side.other())
        }
    }
}

/// One seeded game, with `budget` positions for each turn of the bot's. Homebase goes round its maps.
pub fn play(rules: &'static Rules, rival: Policy, bot: Side, budget: u64, seed: u64) -> Outcome {
    let is_homebase = rules.classic().unwrap_or(rules).name() == "homebase";
    let maps = pbm::games::HOMEBASE.options()[0].choices();
    let map = [("map", maps[seed as usize % maps.len()])];
    let mut game = Refereed::new(rules, if is_homebase { &map } else { &[] }, Mode::Hotseat, seed);
    let mut luck = Luck::new(seed);
    let terrain = is_homebase.then(|| Terrain::of(&game.state));
    game.play_out(|game, side| {
        if side == bot {
            let turn = pbm::bot::choose(&game.position, seed, |nodes| nodes >= budget);
            return turn.expect("it is the bot's turn").to_string();
        }
        match &terrain {
            Some(terrain) if rules.classic().is_some() => {
                return Tactic::like(rival).order(game, terrain, side, &mut luck).to_string();
            }
            Some(terrain) => return terrain.turn(rival, &game.state, side, &mut luck),
            None => {}
        }
        let gain = |order: &Order| if rival == Policy::Greedy { gain(game, side, order) } else { 0 };
        luck.best(game.position.orders(), gain).unwrap().to_string()
    })
}
