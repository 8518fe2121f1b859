//! How well the bot plays simple opponents: `opponents [NODES [GAMES_A_SIDE [FIRST_SEED]]] [GAME...]`.

use pbm::game::{Outcome, Rules, Side};
use pbm::log::Mode;
use pbm::notation::{Order, Step};

use crate::arguments::Arguments;
use crate::army::{Policy, Terrain};
use crate::luck::Luck;
use crate::refereed::Refereed;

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

fn play(rules: &'static Rules, rival: Policy, bot: Side, budget: u64, seed: u64) -> Outcome {
    let is_homebase = rules.name() == "homebase";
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
        if let Some(terrain) = &terrain {
            return terrain.turn(rival, &game.state, side, &mut luck);
        }
        let gain = |order: &Order| if rival == Policy::Greedy { gain(game, side, order) } else { 0 };
        luck.best(game.position.orders(), gain).unwrap().to_string()
    })
}

pub fn print(arguments: &Arguments) {
    let budget = arguments.number(0, 5000);
    let games = 2 * arguments.number(1, 100);
    let first_seed = arguments.number(2, 0);
    println!("| Game | Against | Won | Drawn | Lost | Share won |");
    println!("|---|---|---|---|---|---|");
    for rules in arguments.games() {
        let mut rivals = vec![(Policy::Random, "random"), (Policy::Greedy, "greedy")];
        if rules.name() == "homebase" {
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
