//! The packed spelling: each order as its rank among the legal ones.
//!
//! An order is ranked one step at a time, so that neither a Homebase army nor a long chain of captures ever
//! has to be listed whole. The steps are sorted, so the ranks do not depend on how a game finds its orders.

use std::fmt::Write;

use super::replay::{Replay, Telling};
use super::{Awaits, Match};
use crate::game::{Phase, Position, Story};
use crate::log::{Digit, DigitReader, Envelope, LogError, write_digits};
use crate::notation::{Order, Path, Step, Turn, Word};

/// What the last entry can be without any rank, in the order of the digit that says so.
const ENDINGS: [&str; 3] = ["", "resign", "accept"];

/// One way to go on.
#[derive(Clone, Copy, PartialEq)]
enum Choice {
    /// The order is whole or, before its first step, the turn is.
    Stop,
    Word(Word),
    Step(Step),
}

/// Plays one turn, in which `pick` makes each choice given the number of steps so far. `None` if it gives up.
fn walk_turn(
    position: &mut Position,
    story: &mut Story,
    mut pick: impl FnMut(&[Choice], usize) -> Option<usize>,
) -> Option<Vec<Order>> {
    let (mut orders, mut menu) = (Vec::new(), Vec::new());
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
        position.give(&order, story);
        orders.push(order);
    }
    Some(orders)
}

/// Appends the ranks of a legal entry.
pub fn rank_entry(position: &Position, entry: &str, ranks: &mut Vec<Digit>) {
    if matches!(entry, "join" | "reveal" | "resign" | "accept") {
        return;
    }
    let mut orders = entry.split('+').filter(|text| *text != "offer").filter_map(|text| text.parse().ok());
    let mut order: Option<Order> = None;
    let walked = walk_turn(&mut position.clone(), &mut Story::unheard(), |menu, steps| {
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

fn ranks_of(game: &Match) -> Vec<Digit> {
    let log = &game.log;
    let mut replay = Replay::start(game.rules(), &log.header, Telling::From(usize::MAX))
        .expect("the header has been checked");
    let mut ranks = Vec::new();
    for (index, entry) in log.entries().iter().enumerate() {
        replay.settle(log, log.link_of(index));
        rank_entry(&replay.position, entry, &mut ranks);
        replay.enter(&log.header, entry).expect("the entries have been checked");
    }
    ranks
}

pub fn pack(game: &Match) -> String {
    let entries = game.log.entries();
    let digit = |value: usize, radix: usize| Digit { value: value as u32, radix: radix as u32 };
    let mut digits = Vec::new();
    if let Some(last) = entries.last() {
        let offers: Vec<usize> =
            (0..entries.len()).filter(|&index| entries[index].ends_with("+offer")).collect();
        digits.push(digit(ENDINGS.iter().position(|ending| ending == last).unwrap_or(0), ENDINGS.len()));
        digits.push(digit(offers.len(), entries.len() + 1));
        digits.extend(offers.into_iter().map(|index| digit(index, entries.len())));
    }
    digits.extend(game.ranks.clone().unwrap_or_else(|| ranks_of(game)));
    game.log.spelled(&format!("packed:{}", entries.len()), &write_digits(&digits))
}

pub fn unpack(envelope: &Envelope, bytes: &[u8], replay: Replay) -> Result<Match, LogError> {
    let log = envelope.empty_log(replay.opens_with_join)?;
    let mut game = Match { log, replay, ranks: None };
    let mut reader = DigitReader::new(bytes);
    game.ranks = read_entries(&mut game, envelope.count(), &mut reader).filter(|_| reader.is_spent());
    if game.ranks.is_some() {
        Ok(game)
    } else {
        Err(LogError::Altered("its packed turns do not add up to a game"))
    }
}

fn read_entries(
    Match { log, replay, .. }: &mut Match,
    count: usize,
    reader: &mut DigitReader,
) -> Option<Vec<Digit>> {
    let mut read = |radix: usize| reader.read(radix as u32).map(|digit| digit.value as usize);
    let (ending, offer_count) = if count == 0 { (0, 0) } else { (read(ENDINGS.len())?, read(count + 1)?) };
    let offers: Vec<usize> = (0..offer_count).map(|_| read(count)).collect::<Option<_>>()?;
    let (mut offers, mut ranks) = (offers.into_iter().peekable(), Vec::new());
    for index in 0..count {
        replay.settle(log, log.link_of(index));
        let mut entry = String::new();
        match (replay.awaited(&log.header)?, ENDINGS[ending]) {
            (_, word @ ("resign" | "accept")) if index + 1 == count => entry.push_str(word),
            ((Awaits::Join, _), _) => entry.push_str("join"),
            ((Awaits::Reveal, _), _) => entry.push_str("reveal"),
            ((Awaits::Turn, side), _) => {
                let mut story = replay.story_for(index + 1);
                let orders = walk_turn(&mut replay.position, &mut story, |menu, _| {
                    let digit = reader.read(menu.len() as u32)?;
                    ranks.push(digit);
                    Some(digit.value as usize)
                })?;
                let offer =
                    offers.next_if(|&offer| offer == index && !replay.position.setup().is_solo()).is_some();
                replay.position.finish_turn(offer, &mut story);
                write!(entry, "{}", Turn { orders, offer }).ok()?;
                replay.conclude(&log.header, Some(side), &entry, story);
            }
        }
        if replay.entries == index {
            replay.enter(&log.header, &entry).ok()?;
        }
        log.extend_chain(entry);
    }
    // An offer that no turn took is out of order, or on an entry that cannot have one.
    offers.next().is_none().then_some(ranks)
}
