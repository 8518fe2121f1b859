//! Simple players of Postal Homebase against each other, and against the bot: `policies [GAMES [NODES]]`.

use pbm::bot::Level;
use pbm::game::{Outcome, Side};
use pbm::games::HOMEBASE2;
use pbm::log::Mode;

use crate::arguments::Arguments;
use crate::duel::Bot;
use crate::rivals::army::Terrain;
use crate::rivals::luck::Luck;
use crate::rivals::one_order::Tactic;
use crate::rivals::refereed::Refereed;

/// The bot plays this many times fewer games, because it takes far longer over them.
const FEWER_BOT_GAMES: u64 = 10;

#[derive(Clone, Copy)]
enum Player {
    Simple(Tactic),
    Searching(Bot),
}

const TACTICS: [(&str, Tactic); 9] = [
    ("scout rush", Tactic::Rush("scout")),
    ("soldier rush", Tactic::Rush("soldier")),
    ("golem rush", Tactic::Rush("golem")),
    ("scouts", Tactic::Hold(Some("scout"))),
    ("soldiers", Tactic::Hold(Some("soldier"))),
    ("golems", Tactic::Hold(Some("golem"))),
    ("mixed", Tactic::Hold(None)),
    ("march", Tactic::March),
    ("wait", Tactic::Wait),
];

/// What the first player scores in one game. Each map is played from both sides in turn.
fn points(players: [Player; 2], seed: u64) -> f64 {
    let maps = HOMEBASE2.options()[0].choices();
    let mut game =
        Refereed::new(&HOMEBASE2, &[("map", maps[seed as usize % maps.len()])], Mode::Hotseat, seed);
    let (terrain, mut luck) = (Terrain::of(&game.state), Luck::new(seed));
    let own_side = Side::BOTH[seed as usize % 2];
    let outcome = game.play_out(|game, side| match players[usize::from(side != own_side)] {
        Player::Simple(tactic) => tactic.order(game, &terrain, side, &mut luck).to_string(),
        Player::Searching(bot) => bot.turn(&game.position, seed).expect("a turn is due").to_string(),
    });
    match outcome {
        Outcome::Won(winner) => f64::from(winner == own_side),
        _ => 0.5,
    }
}

pub fn print(arguments: &Arguments) {
    let games = arguments.number(0, 600);
    let bot = Player::Searching(Bot { level: Level::Hard, nodes: arguments.number(1, 2000) });
    let score = |players, games: u64| {
        100.0 * (0..games).map(|seed| points(players, seed)).sum::<f64>() / games as f64
    };

    let players = TACTICS.map(|(_, tactic)| Player::Simple(tactic));
    let mut table = [[50.0; TACTICS.len()]; TACTICS.len()];
    for (row, column) in (0..players.len()).flat_map(|row| (0..row).map(move |column| (row, column))) {
        table[row][column] = score([players[row], players[column]], games);
        table[column][row] = 100.0 - table[row][column];
    }
    println!("| Score against | {} |", TACTICS.map(|(name, _)| name).join(" | "));
    println!("|---{}|", "|---".repeat(TACTICS.len()));
    let print_row = |name, scores: [f64; TACTICS.len()]| {
        println!("| {name} | {} |", scores.map(|score| format!("{score:.0}%")).join(" | "));
    };
    TACTICS.iter().zip(table).for_each(|((name, _), scores)| print_row(*name, scores));
    print_row("the bot", players.map(|rival| score([bot, rival], games.div_ceil(FEWER_BOT_GAMES))));
}
