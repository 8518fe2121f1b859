//! Walking units one after another. The order under way names the chosen unit, and the cursor is where it has
//! got to. With no unit chosen, the cursor looks round the map.

use std::collections::{BTreeMap, VecDeque};

use crossterm::event::KeyCode;

use super::{Complaint, Hand, Manner, next_of, restart, tab, undo};
use crate::notation::{Cell, Step};
use crate::scene::{Look, Scene};
use crate::tui::board::Highlights;
use crate::tui::command::{Binding, Command, Direction};
use crate::tui::plan::step_to;

pub struct March;

fn chosen(hand: &Hand) -> Option<Cell> {
    hand.plan.steps().first().map(|step| step.cell)
}

fn kind(look: &Look) -> &str {
    look.name.rsplit('-').next().unwrap_or(look.name)
}

/// The movement that a unit has left on each cell that it can reach or cross. An order names only where the unit
/// stops and is charged the cheapest way there, so a detour on the keys costs nothing.
fn movement_left(scene: &Scene, unit: Cell) -> BTreeMap<Cell, u8> {
    let side = scene.piece_at(unit).map(|look| look.side);
    let movement = scene.strengths.get(&unit).map_or(0, |strength| strength.movement);
    let (mut left, mut queue) = (BTreeMap::from([(unit, movement)]), VecDeque::from([unit]));
    while let Some(cell) = queue.pop_front() {
        for next in cell.neighbours().into_iter().filter(|&next| scene.layout.contains(next)) {
            let is_barred = scene.piece_at(next).is_some_and(|look| Some(look.side) != side);
            let rest = scene.ground_at(next).cost().and_then(|cost| left[&cell].checked_sub(cost));
            if let Some(rest) = rest.filter(|&rest| !is_barred && Some(&rest) > left.get(&next)) {
                left.insert(next, rest);
                queue.push_back(next);
            }
        }
    }
    left
}

fn going(unit: Cell, to: Cell) -> Vec<Step> {
    if unit == to { vec![step_to(unit)] } else { vec![step_to(unit), step_to(to)] }
}

/// Each of the unit's legal attacks, as the cell that it stands on and its target.
fn attacks(hand: &Hand, unit: Cell) -> Vec<(Cell, Cell)> {
    let moves = hand.plan.choices_after(&[step_to(unit)]).steps.into_iter().filter(|step| !step.takes);
    let from = |stand| {
        let next = hand.plan.choices_after(&going(unit, stand)).steps.into_iter();
        next.filter(|step| step.takes).map(move |target| (stand, target.cell))
    };
    moves.map(|step| step.cell).chain([unit]).flat_map(from).collect()
}

fn choose(hand: &mut Hand, unit: Option<Cell>) {
    if let Some(unit) = unit.filter(|&unit| hand.plan.try_steps(&[step_to(unit)])) {
        hand.cursor = unit;
    }
}

/// Leaves the chosen unit where it has got to.
fn halt(hand: &mut Hand) -> Result<(), Complaint> {
    if !March.is_at_rest(hand) {
        return Err("A unit may cross a friend, but must stop on a free cell.".to_owned());
    }
    hand.plan.finish_order();
    Ok(())
}

fn go_to_next_unit(hand: &mut Hand, after: Cell, forwards: bool) {
    choose(hand, next_of(&hand.plan.starts(), after, forwards));
}

fn attack(hand: &mut Hand, unit: Cell, stand: Cell, target: Cell) {
    hand.plan.try_steps(&going(unit, stand));
    hand.plan.extend(target);
    hand.plan.finish_order();
    hand.cursor = stand;
    go_to_next_unit(hand, unit, true);
}

fn walk(hand: &mut Hand, unit: Cell, to: Cell) -> Result<(), Complaint> {
    let scene = hand.scene();
    if !scene.layout.contains(to) {
        return Err("The map ends here.".to_owned());
    }
    let (ground, left) = (scene.ground_at(to), movement_left(&scene, unit));
    if attacks(hand, unit).contains(&(hand.cursor, to)) {
        attack(hand, unit, hand.cursor, to);
    } else if hand.plan.try_steps(&going(unit, to)) {
        hand.cursor = to;
    } else if left.contains_key(&to) {
        hand.plan.try_steps(&[step_to(unit)]);
        hand.cursor = to;
    } else {
        let left = left.get(&hand.cursor).copied().unwrap_or(0);
        return Err(match ground.cost() {
            None => format!("{to} is {}: no unit can enter it.", ground.name()),
            Some(cost) if cost > left => format!("{to} costs {cost}, and only {left} is left."),
            Some(_) => format!("{to} cannot be attacked from here."),
        });
    }
    Ok(())
}

fn click(hand: &mut Hand, cell: Cell) -> Result<(), Complaint> {
    if let Some(unit) = chosen(hand) {
        let left = movement_left(&hand.scene(), unit);
        let stands = attacks(hand, unit).into_iter().filter(|&(_, target)| target == cell);
        if let Some((stand, _)) = stands.max_by_key(|&(stand, _)| (stand == hand.cursor, left.get(&stand))) {
            attack(hand, unit, stand, cell);
            return Ok(());
        }
        if hand.plan.try_steps(&going(unit, cell)) {
            hand.cursor = cell;
            return Ok(());
        }
        halt(hand)?;
    }
    hand.cursor = cell;
    choose(hand, Some(cell));
    Ok(())
}

fn take_back(hand: &mut Hand) {
    let unit = match chosen(hand) {
        Some(unit) if unit != hand.cursor => Some(unit),
        _ => hand.plan.undo_order().and_then(|order| order.path().map(|path| path.start())),
    };
    match unit {
        Some(_) => choose(hand, unit),
        None => March.begin(hand),
    }
}

impl Manner for March {
    fn begin(&self, hand: &mut Hand) {
        let (scene, starts) = (hand.scene(), hand.plan.starts());
        let home = scene.fixtures.iter().find(|fixture| fixture.look.side == Some(hand.plan.side));
        hand.cursor = home.map_or(hand.cursor, |fixture| fixture.cell);
        choose(hand, starts.first().copied());
    }

    fn keys(&self, hand: &Hand) -> Vec<Binding> {
        let starts = hand.plan.starts();
        let mut keys =
            vec![Binding::arrows(&Direction::ALL, if chosen(hand).is_some() { "walk" } else { "look" })];
        if chosen(hand).is_some() {
            keys.push(
                tab("next unit").also(KeyCode::Enter, Command::Next).also(KeyCode::Char(' '), Command::Next),
            );
            keys.push(Binding::new(KeyCode::Esc, "look round", Command::Back));
        } else if !starts.is_empty() {
            let on_unit = starts.contains(&hand.cursor);
            keys.push(
                match on_unit {
                    true => Binding::new(KeyCode::Enter, "choose", Command::Cell(hand.cursor)),
                    false => Binding::new(KeyCode::Enter, "next unit", Command::Next),
                }
                .also(KeyCode::Tab, Command::Next),
            );
        }
        if hand.plan.has_orders() || chosen(hand).is_some_and(|unit| unit != hand.cursor) {
            keys.extend([undo(), restart()]);
        }
        keys
    }

    fn act(&self, hand: &mut Hand, command: Command) -> Result<(), Complaint> {
        match (command, chosen(hand)) {
            (Command::Arrow(direction), Some(unit)) => walk(hand, unit, direction.beside(hand.cursor))?,
            (Command::Arrow(direction), None)
                if hand.scene().layout.contains(direction.beside(hand.cursor)) =>
            {
                hand.cursor = direction.beside(hand.cursor);
            }
            (Command::Next | Command::Previous, unit) => {
                halt(hand)?;
                go_to_next_unit(hand, unit.unwrap_or(hand.cursor), command == Command::Next);
            }
            (Command::Cell(cell), _) => click(hand, cell)?,
            (Command::Back, _) => halt(hand)?,
            (Command::Undo, _) => take_back(hand),
            _ => {}
        }
        Ok(())
    }

    fn advice(&self, hand: &Hand) -> String {
        let scene = hand.scene();
        let unit =
            chosen(hand).and_then(|cell| Some((cell, scene.piece_at(cell)?, scene.strengths.get(&cell)?)));
        match unit {
            _ if hand.must_choose_word() => "Your base is idle. What shall it build?".to_owned(),
            Some((cell, look, strength)) => {
                let left = movement_left(&scene, cell).get(&hand.cursor).copied().unwrap_or(0);
                let gauge = "■".repeat(left.into()) + &"□".repeat((strength.movement - left).into());
                format!("Walk the {}.\nMovement {gauge} {left}/{}", kind(look), strength.movement)
            }
            None if hand.plan.starts().is_empty() => {
                "No unit waits for an order. Confirm the turn.".to_owned()
            }
            None => "Choose a unit marked •, or confirm the turn.".to_owned(),
        }
    }

    fn highlights(&self, hand: &Hand) -> Highlights {
        let mut destinations = Vec::new();
        if let Some(unit) = chosen(hand) {
            destinations.extend(hand.plan.choices_after(&[step_to(unit)]).steps.iter().map(|step| step.cell));
            destinations.extend(attacks(hand, unit).into_iter().map(|(_, target)| target));
            destinations.retain(|&cell| cell != hand.cursor);
        }
        Highlights { cursor: Some(hand.cursor), chosen: Vec::new(), destinations, ready: hand.plan.starts() }
    }

    fn is_at_rest(&self, hand: &Hand) -> bool {
        hand.plan.steps().last().is_none_or(|step| step.cell == hand.cursor)
    }
}
