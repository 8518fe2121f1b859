//! How many messages conditional moves save in Postal Draughtagons, when both players send a line for every
//! forced reply: `conditional [NODES [GAMES]]`.

use std::collections::VecDeque;

use pbm::bot::Level;
use pbm::game::Position;
use pbm::games::DRAUGHTAGONS2;

use crate::arguments::Arguments;
use crate::duel::{self, Bot};

const MOST_LINES: usize = 8;
const MOST_ANSWERS_IN_A_LINE: usize = 4;

/// The opponent's move, the answer to it, and so on.
type Line = Vec<String>;

fn after(position: &Position, turn: &str) -> Position {
    let mut next = position.clone();
    next.play(turn).expect("the turn is legal");
    next
}

/// Every legal move if the mover must capture or has only one, and otherwise none.
fn forced_replies(position: &Position) -> Vec<String> {
    let replies: Vec<String> = position.orders().iter().map(ToString::to_string).collect();
    let is_forced = replies.len() == 1 || replies.iter().all(|reply| reply.contains('x'));
    if is_forced { replies } else { Vec::new() }
}

/// The lines to send with the move that has led to this position. Shorter lines have the first claim to the room.
fn lines_to_send(position: &Position, bot: Bot, seed: u64) -> Vec<Line> {
    let mut lines: Vec<Line> = Vec::new();
    let mut unexplored = VecDeque::from([(Line::new(), position.clone())]);
    while let Some((start, position)) = unexplored.pop_front() {
        for reply in forced_replies(&position) {
            // A line that goes on takes the place of its own start.
            let extended = lines.iter().position(|line| *line == start);
            if extended.is_none() && lines.len() == MOST_LINES {
                break;
            }
            let replied = after(&position, &reply);
            let Some(answer) = bot.turn(&replied, seed).map(|turn| turn.to_string()) else { continue };
            let answered = after(&replied, &answer);
            let line = [start.clone(), vec![reply, answer]].concat();
            match extended {
                Some(index) => lines[index] = line.clone(),
                None => lines.push(line.clone()),
            }
            if line.len() < 2 * MOST_ANSWERS_IN_A_LINE {
                unexplored.push_back((line, answered));
            }
        }
    }
    lines
}

/// How many messages a game of these turns takes with lines. Without them it takes one for each turn.
fn messages_with_lines(turns: &[String], bot: Bot, seed: u64) -> usize {
    let mut position = Position::new(&DRAUGHTAGONS2, &[], false).expect("the game has no options");
    let mut messages = 0;
    let mut lines: Vec<Line> = Vec::new();
    let mut rest = turns;
    while !rest.is_empty() {
        // The receiver plays on through the answers that were promised, and sends the first move that has none.
        let pairs_in_common =
            |line: &Line| line.chunks(2).zip(rest.chunks(2)).take_while(|(a, b)| a == b).count();
        let promised = 2 * lines.iter().map(pairs_in_common).max().unwrap_or(0);
        let (message, later) = rest.split_at(rest.len().min(promised + 1));
        position = message.iter().fold(position, |position, turn| after(&position, turn));
        messages += 1;
        lines = lines_to_send(&position, bot, seed);
        rest = later;
    }
    messages
}

pub fn print(arguments: &Arguments) {
    let bot = Bot { level: Level::Hard, nodes: arguments.number(0, 10_000) };
    let games = arguments.number(1, 200);
    let [mut without, mut with] = [0.0; 2];
    for seed in 0..games {
        let (_, turns) = duel::play(&DRAUGHTAGONS2, [bot; 2], seed);
        without += turns.len() as f64 / games as f64;
        with += messages_with_lines(&turns, bot, seed) as f64 / games as f64;
    }
    let saved = without - with;
    println!("| Games | Messages a game without lines | With lines | Saved |");
    println!("|---|---|---|---|");
    println!("| {games} | {without:.1} | {with:.1} | {saved:.1} ({:.0}%) |", 100.0 * saved / without);
}
