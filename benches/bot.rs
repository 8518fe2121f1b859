//! How well the bot plays simple opponents: `cargo bench --bench bot -- [NODES [GAMES_A_SIDE]] [GAME...]`.

mod support {
    pub mod arguments;
    pub mod army;
    pub mod luck;
    pub mod table;
}

use pbm::game::{Outcome, Rules, Side};
use pbm::log::Mode;
use pbm::notation::{Order, Step};
use support::arguments::Arguments;
use support::army::{Policy, Terrain};
use support::luck::Luck;
use support::table::Table;

/// The material or the lead in score that an order wins at once.
fn gain(table: &Table, side: Side, order: &Order) -> i64 {
    let rules = table.position.rules();
    let steps = order.path().map_or(&[][..], |path| path.steps());
    let jumped = |hop: &[Step]| {
        let (from, to) = (hop[0].cell, hop[1].cell);
        i64::from(from.row.abs_diff(to.row).max(from.column.abs_diff(to.column))) - 1
    };
    match rules.name() {
        "draughtagons" => steps.windows(2).map(jumped).sum(),
        "windmills" | "windmills2" => steps.iter().any(|step| step.takes).into(),
        _ => {
            let state = table.state_after(&order.to_string());
            let score = |side| state["score"][rules.side_name(side)].as_i64().unwrap();
            score(side) - score(side.other())
        }
    }
}

fn play(rules: &'static Rules, rival: Policy, bot: Side, budget: u64, seed: u64) -> Outcome {
    let is_homebase = rules.name() == "homebase";
    let maps = pbm::games::HOMEBASE.options()[0].choices();
    let map = [("map", maps[seed as usize % maps.len()])];
    let mut table = Table::new(rules, if is_homebase { &map } else { &[] }, Mode::Hotseat, seed);
    let mut luck = Luck::new(seed);
    let terrain = is_homebase.then(|| Terrain::of(&table.state));
    table.play_out(|table, side| {
        if side == bot {
            let seed = seed << 16 | table.position.turns() as u64;
            let turn = pbm::bot::choose(&table.position, seed, |nodes| nodes >= budget);
            return turn.expect("it is the bot's turn").to_string();
        }
        if let Some(terrain) = &terrain {
            return terrain.turn(rival, &table.state, side, &mut luck);
        }
        let gain = |order: &Order| if rival == Policy::Greedy { gain(table, side, order) } else { 0 };
        luck.best(table.position.orders(), gain).unwrap().to_string()
    })
}

fn main() {
    let arguments = Arguments::read();
    let budget = arguments.number(0, 5000);
    let games = 2 * arguments.number(1, 100);
    println!("| Game | Against | Won | Drawn | Lost | Share won |");
    println!("|---|---|---|---|---|---|");
    for rules in arguments.games() {
        let mut rivals = vec![(Policy::Random, "random"), (Policy::Greedy, "greedy")];
        if rules.name() == "homebase" {
            rivals.extend([(Policy::Attack, "attacker"), (Policy::ScoutRush, "scout rush")]);
        }
        for (rival, name) in rivals {
            let [mut won, mut drawn, mut lost] = [0; 3];
            for seed in 0..games {
                let bot = Side::BOTH[seed as usize % 2];
                match play(rules, rival, bot, budget, seed) {
                    Outcome::Won(winner) if winner == bot => won += 1,
                    Outcome::Won(_) => lost += 1,
                    _ => drawn += 1,
                }
            }
            let share = 100.0 * f64::from(won) / games as f64;
            println!("| {} | {name} | {won} | {drawn} | {lost} | {share:.1}% |", rules.name());
        }
    }
}
