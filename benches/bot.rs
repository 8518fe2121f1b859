//! How well the bot plays: `cargo bench --bench bot -- [NODES [GAMES_A_SIDE [GAME...]]]`.

mod support;

use std::time::{Duration, Instant};

use pbm::game::{Outcome, Rules, Side};
use pbm::log::Mode;
use pbm::notation::{Order, Step};
use support::army::{Policy, Terrain};
use support::{Luck, Table};

/// The material or the lead in score that an order wins at once.
fn gain(table: &Table, side: Side, order: &Order) -> i64 {
    let (rules, steps) = (table.position.rules(), order.path().map_or(&[][..], |path| path.steps()));
    let jumped = |hop: &[Step]| {
        let (from, to) = (hop[0].cell, hop[1].cell);
        i64::from(from.row.abs_diff(to.row).max(from.column.abs_diff(to.column))) - 1
    };
    match rules.name() {
        "draughtagons" => steps.windows(2).map(jumped).sum(),
        "windmills" => steps.iter().any(|step| step.takes).into(),
        _ => {
            let state = table.state_after(&order.to_string());
            let score = |side| state["score"][rules.side_name(side)].as_i64().unwrap();
            score(side) - score(side.other())
        }
    }
}

#[derive(Default)]
struct Tally {
    outcomes: [u32; 3],
    nodes: u64,
    thinking: Duration,
}

impl Tally {
    fn play(&mut self, rules: &'static Rules, rival: Policy, bot: Side, budget: u64, seed: u64) {
        let is_homebase = rules.name() == "homebase";
        let maps = pbm::games::HOMEBASE.options()[0].choices();
        let options = Vec::from_iter(is_homebase.then(|| ("map", maps[seed as usize % maps.len()])));
        let (mut table, mut luck) = (Table::new(rules, &options, Mode::Hotseat, seed), Luck::new(seed));
        let terrain = is_homebase.then(|| Terrain::of(&table.state));
        let outcome = table.play_out(|table, side| match &terrain {
            _ if side == bot => self.think(table, budget, seed),
            Some(terrain) => terrain.turn(rival, &table.state, side, &mut luck),
            None => {
                let gain = |order: &Order| if rival == Policy::Greedy { gain(table, side, order) } else { 0 };
                luck.best(table.position.orders(), gain).unwrap().to_string()
            }
        });
        self.outcomes[match outcome {
            Outcome::Won(winner) if winner == bot => 0,
            Outcome::Won(_) => 2,
            _ => 1,
        }] += 1;
    }

    fn think(&mut self, table: &Table, budget: u64, seed: u64) -> String {
        let (start, mut seen) = (Instant::now(), 0);
        let turn = pbm::bot::choose(&table.position, seed << 16 | table.position.turns() as u64, |nodes| {
            seen = nodes;
            nodes >= budget
        });
        self.nodes += seen;
        self.thinking += start.elapsed();
        turn.expect("it is the bot's turn").to_string()
    }
}

fn main() {
    let arguments = support::arguments();
    let number =
        |index: usize, default| arguments.get(index).map_or(default, |n| n.parse().expect("a number"));
    let (budget, games) = (number(0, 5000), number(1, 100));
    let names = arguments.get(2..).unwrap_or_default();
    println!("| Game | Against | Won | Drawn | Lost | Share won | Positions in half a second |");
    println!("|---|---|---|---|---|---|---|");
    for rules in
        pbm::games::ALL.iter().filter(|rules| names.is_empty() || names.contains(&rules.name().into()))
    {
        let attacker = (rules.name() == "homebase").then_some((Policy::Attack, "attacker"));
        for (rival, name) in
            [(Policy::Random, "random"), (Policy::Greedy, "greedy")].into_iter().chain(attacker)
        {
            let mut tally = Tally::default();
            for seed in 0..2 * games {
                tally.play(rules, rival, Side::BOTH[seed as usize % 2], budget, seed);
            }
            let [won, drawn, lost] = tally.outcomes;
            let share = 50.0 * f64::from(won) / games as f64;
            let pace = tally.nodes as f64 / tally.thinking.as_secs_f64() / 2.0;
            println!("| {} | {name} | {won} | {drawn} | {lost} | {share:.1}% | {pace:.0} |", rules.name());
        }
    }
}
