//! What a bomb in a side's first turn costs it in Oflameron: `bombs [NODES [GAMES]]`.

use pbm::bot::Level;
use pbm::game::{Outcome, Rules, Side};
use pbm::games::{OFLAMERON, OFLAMERON2};
use pbm::log::Mode;

use crate::arguments::Arguments;
use crate::duel::Bot;
use crate::rivals::refereed::Refereed;

/// What `victim` scores if it starts on a bomb, and the bot plays all other turns. `None` if the deal gives it no bomb.
fn points(rules: &'static Rules, bot: Bot, victim: Side, seed: u64) -> Option<f64> {
    let mut game = Refereed::new(rules, &[], Mode::Hotseat, seed);
    let bots_turn = |game: &Refereed| bot.turn(&game.position, seed).expect("a turn is due").to_string();
    if victim == Side::Second {
        game.play(&bots_turn(&game));
    }
    let mut first_turns = game.position.orders().into_iter().map(|order| order.to_string());
    let bomb = first_turns.find(|cell| game.state["board"][cell] == "B")?;
    game.play(&bomb);
    Some(match game.play_out(|game, _| bots_turn(game)) {
        Outcome::Won(winner) => f64::from(winner == victim),
        _ => 0.5,
    })
}

pub fn print(arguments: &Arguments) {
    let bot = Bot { level: Level::Hard, nodes: arguments.number(0, 10_000) };
    let games = arguments.number(1, 200) as usize;
    println!("| Game | Red's score after a bomb | Blue's score after a bomb |");
    println!("|---|---|---|");
    for rules in [&OFLAMERON, &OFLAMERON2] {
        let [red, blue] = Side::BOTH.map(|victim| {
            let total: f64 = (0..).filter_map(|seed| points(rules, bot, victim, seed)).take(games).sum();
            100.0 * total / games as f64
        });
        println!("| `{}` | {red:.0}% | {blue:.0}% |", rules.name());
    }
}
