//! The packed spelling: each order as its rank among the legal ones.
//!
//! An order is ranked one step at a time, so that neither a Homebase army nor a long chain of captures ever
//! has to be listed whole. The steps are sorted, so the ranks do not depend on how a game finds its orders.

use super::Match;
use super::replay::{Recording, Replay};
use crate::game::{Phase, Position, Story};
use crate::log::{Digit, DigitReader, Envelope, LogError, write_digits};
use crate::notation::{Entry, Order, Path, Step, Turn, Word};

/// What the last entry can be without any rank, in the order of the digit that says so.
const ENDINGS: [Option<Entry>; 3] = [None, Some(Entry::Resign), Some(Entry::Accept)];

/// One way to go on.
#[derive(Clone, Copy, PartialEq)]
enum Choice {
    /// The order is whole or, before its first step, the turn is.
    Stop,
    Word(Word),
    Step(Step),
}

/// The orders of one turn, in which `pick` makes each choice given the number of steps so far. `None` if it gives up.
fn walk_turn(
    start: &Position,
    mut pick: impl FnMut(&[Choice], usize) -> Option<usize>,
) -> Option<Vec<Order>> {
    let mut position = start.clone();
    let mut orders = Vec::new();
    let mut menu = Vec::new();
    while orders.is_empty() || matches!(position.phase(), Phase::MidTurn(_)) {
        let mut path: Option<Path> = None;
        let order = loop {
            let steps = path.as_ref().map_or(&[][..], Path::steps);
            let choices = position.choices_after(steps);
            let may_stop = if path.is_some() { choices.complete } else { !orders.is_empty() };
            menu.clear();
            menu.extend(may_stop.then_some(Choice::Stop));
            menu.extend(choices.words.into_iter().map(Choice::Word));
            menu.extend(choices.steps.into_iter().map(Choice::Step));
            match (menu[pick(&menu, steps.len())?], path) {
                (Choice::Stop, None) => return Some(orders),
                (Choice::Stop, Some(path)) => break path.into(),
                (Choice::Word(word), _) => break Order::Word(word),
                (Choice::Step(step), _) => {
                    path = Some(path.map_or(Path::at(step.cell), |path| path.then(step)))
                }
            }
        };
        position.give(&order, &mut Story::unheard());
        orders.push(order);
    }
    Some(orders)
}

/// Appends the ranks of a legal entry.
pub fn rank_entry(position: &Position, entry: &Entry, ranks: &mut Vec<Digit>) {
    let Entry::Turn(turn) = entry else { return };
    let mut orders = turn.orders.iter().copied();
    let mut order = None;
    let walked = walk_turn(position, |menu, steps| {
        if steps == 0 {
            order = orders.next();
        }
        let wanted = match order {
            None => Choice::Stop,
            Some(Order::Word(word)) => Choice::Word(word),
            Some(Order::Path(path)) => {
                path.steps().get(steps).map_or(Choice::Stop, |&step| Choice::Step(step))
            }
        };
        let rank = menu.iter().position(|choice| *choice == wanted)?;
        ranks.push(Digit { value: rank as u32, radix: menu.len() as u32 });
        Some(rank)
    });
    walked.expect("a legal entry is among the choices");
}

fn ranks_of(game: &Match, entries: &[Entry]) -> Vec<Digit> {
    let log = &game.log;
    let mut replay = game.replayed(0, Recording::Nothing);
    let mut ranks = Vec::new();
    for (index, entry) in entries.iter().enumerate() {
        replay.settle(log, log.link_of(index));
        rank_entry(&replay.position, entry, &mut ranks);
        replay.enter(&log.header, entry).expect("the entries have been checked");
    }
    ranks
}

pub fn pack(game: &Match) -> String {
    let count = game.log.entries().len();
    let entries: Vec<Entry> = (0..count).filter_map(|index| game.log.entry(index)).collect();
    let digit = |value: usize, radix: usize| Digit { value: value as u32, radix: radix as u32 };
    let mut digits = Vec::new();
    if count > 0 {
        let ending = ENDINGS.iter().position(|ending| ending.as_ref() == entries.last());
        let offers: Vec<usize> = (0..count).filter(|&index| entries[index].offers_draw()).collect();
        digits.push(digit(ending.unwrap_or(0), ENDINGS.len()));
        digits.push(digit(offers.len(), count + 1));
        digits.extend(offers.into_iter().map(|index| digit(index, count)));
    }
    digits.extend(game.ranks.clone().unwrap_or_else(|| ranks_of(game, &entries)));
    game.log.spelled(&format!("packed:{count}"), &write_digits(&digits))
}

/// The game, with its signatures still to be checked.
pub fn unpack(envelope: &Envelope, bytes: &[u8], replay: Replay) -> Result<Match, LogError> {
    let mut game = Match::new(envelope.empty_log(replay.opens_with_join)?, replay);
    let mut reader = DigitReader::new(bytes);
    let ranks = read_entries(&mut game, envelope.count(), &mut reader).filter(|_| reader.is_spent());
    game.ranks = Some(ranks.ok_or(LogError::Altered("its packed turns do not add up to a game"))?);
    Ok(game)
}

/// Spells out each entry, which the referee then judges as it would one of a readable log.
fn read_entries(game: &mut Match, count: usize, reader: &mut DigitReader) -> Option<Vec<Digit>> {
    let Match { log, replay, .. } = game;
    let mut ranks = Vec::new();
    if count == 0 {
        return Some(ranks);
    }
    let mut read = |radix: usize| reader.read(radix as u32).map(|digit| digit.value as usize);
    let ending = ENDINGS[read(ENDINGS.len())?].clone();
    let offer_count = read(count + 1)?;
    let offers: Vec<usize> = (0..offer_count).map(|_| read(count)).collect::<Option<_>>()?;
    let mut offers = offers.into_iter().peekable();
    for index in 0..count {
        replay.settle(log, log.link_of(index));
        let final_word = ending.clone().filter(|_| index + 1 == count);
        let entry = match final_word.or(replay.awaits()?.only_entry()) {
            Some(word) => word,
            None => {
                let orders = walk_turn(&replay.position, |menu, _| {
                    let digit = reader.read(menu.len() as u32)?;
                    ranks.push(digit);
                    Some(digit.value as usize)
                })?;
                Entry::Turn(Turn { orders, offer: offers.next_if_eq(&index).is_some() })
            }
        };
        replay.enter(&log.header, &entry).ok()?;
        log.extend_chain(entry.to_string());
    }
    // An offer that no turn took is out of order, or on an entry that cannot have one.
    offers.next().is_none().then_some(ranks)
}
