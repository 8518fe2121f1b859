//! Walking units one after another. The order under way names the chosen unit, and the cursor is where it has
//! got to. With no unit chosen, the cursor looks round the map.
//!
//! An order names only where a unit stops, and is charged the cheapest way there, so a detour costs nothing.

use std::collections::BTreeMap;

use super::partial::{path_of, step_to};
use super::steering::{Complaint, Steering, TurnBuilder, arrows, next_of, refusal, undo_and_restart};
use crate::notation::{Cell, Path, Step};
use crate::session::screen::{Button, Highlights, Movement, Odds};
use crate::session::{Direction, Input};

pub struct March;

fn chosen(builder: &TurnBuilder) -> Option<Cell> {
    builder.partial.steps().first().map(|step| step.cell)
}

fn movement_left(builder: &TurnBuilder, unit: Cell) -> BTreeMap<Cell, u8> {
    builder.partial.position().game().reach(unit).into_iter().collect()
}

fn going(unit: Cell, to: Cell) -> Vec<Step> {
    if unit == to { vec![step_to(unit)] } else { vec![step_to(unit), step_to(to)] }
}

/// Each of the unit's legal attacks.
fn attacks(builder: &TurnBuilder, unit: Cell) -> Vec<Path> {
    let next = builder.partial.choices_after(&[step_to(unit)]).steps;
    let stands = next.into_iter().filter(|step| !step.takes).map(|step| step.cell).chain([unit]);
    let attacks_from = |stand| {
        let way = going(unit, stand);
        let targets = builder.partial.choices_after(&way).steps.into_iter().filter(|step| step.takes);
        targets.filter_map(move |target| Some(path_of(&way)?.then(target)))
    };
    stands.flat_map(attacks_from).collect()
}

fn choose(builder: &mut TurnBuilder, unit: Option<Cell>) {
    if let Some(unit) = unit.filter(|&unit| builder.partial.allows(&[step_to(unit)])) {
        builder.partial.set_steps(&[step_to(unit)]);
        builder.cursor = unit;
    }
}

/// Leaves the chosen unit where it has got to.
fn halt(builder: &mut TurnBuilder) -> Result<(), Complaint> {
    if !March.is_at_rest(builder) {
        return Err("A unit may cross a friend, but must stop on a free cell.".to_owned());
    }
    builder.partial.finish_order();
    Ok(())
}

fn go_to_next_unit(builder: &mut TurnBuilder, after: Cell, forwards: bool) {
    choose(builder, next_of(&builder.partial.starts(), after, forwards));
}

fn attack(builder: &mut TurnBuilder, path: &Path) {
    builder.partial.set_steps(path.steps());
    builder.partial.finish_order();
    builder.cursor = path.stand();
    go_to_next_unit(builder, path.start(), true);
}

fn walk(builder: &mut TurnBuilder, unit: Cell, to: Cell) -> Result<(), Complaint> {
    let scene = builder.scene();
    if !scene.layout.contains(to) {
        return Err("The map ends here.".to_owned());
    }
    let left = movement_left(builder, unit);
    let is_this_step = |path: &Path| path.stand() == builder.cursor && path.end() == to;
    if let Some(path) = attacks(builder, unit).into_iter().find(is_this_step) {
        attack(builder, &path);
        return Ok(());
    }
    if left.contains_key(&to) {
        // On a friend's cell the unit is only passing, and has no order yet.
        let stop = if builder.partial.allows(&going(unit, to)) { to } else { unit };
        builder.partial.set_steps(&going(unit, stop));
        builder.cursor = to;
        return Ok(());
    }
    let ground = scene.ground_at(to);
    let left = left.get(&builder.cursor).copied().unwrap_or(0);
    Err(match scene.cost_of(ground) {
        None => format!("{to} is {}: no unit can enter it.", ground.name()),
        Some(cost) if cost > left => format!("{to} costs {cost}, and only {left} movement is left."),
        Some(_) => format!("{to} cannot be attacked from here."),
    })
}

/// Sends the chosen unit to a cell that holds none of its own side.
fn send(builder: &mut TurnBuilder, unit: Cell, cell: Cell) -> Result<(), Complaint> {
    let left = movement_left(builder, unit);
    let ways = attacks(builder, unit).into_iter().filter(|path| path.end() == cell);
    if let Some(path) = ways.max_by_key(|path| (path.stand() == builder.cursor, left.get(&path.stand()))) {
        attack(builder, &path);
    } else if builder.partial.allows(&going(unit, cell)) {
        builder.partial.set_steps(&going(unit, cell));
        builder.cursor = cell;
    } else {
        let is_attack = builder.scene().piece_at(cell).is_some();
        let path = Path::at(unit).then(Step { cell, takes: is_attack });
        return Err(refusal(builder.partial.position(), path.into()));
    }
    Ok(())
}

fn point_at(builder: &mut TurnBuilder, cell: Cell) -> Result<(), Complaint> {
    if let Some(unit) = chosen(builder) {
        let side = builder.scene().piece_at(cell).and_then(|look| look.side);
        if cell == unit || side != Some(builder.partial.side) {
            return send(builder, unit, cell);
        }
        // Where a turn has room for no further order, to choose another unit is to change one's mind.
        if builder.partial.with_order_finished().starts().is_empty()
            && builder.partial.allows(&[step_to(cell)])
        {
            builder.partial.release();
        }
        halt(builder)?;
    }
    builder.cursor = cell;
    choose(builder, Some(cell));
    Ok(())
}

fn undo(builder: &mut TurnBuilder) {
    let unit = match chosen(builder) {
        Some(unit) if unit != builder.cursor => Some(unit),
        _ => builder.partial.undo_order().and_then(|order| order.path().map(|path| path.start())),
    };
    match unit {
        Some(_) => choose(builder, unit),
        None => March.begin(builder),
    }
}

fn can_pick_cursor(builder: &TurnBuilder) -> bool {
    chosen(builder).is_none() && builder.partial.starts().contains(&builder.cursor)
}

impl Steering for March {
    fn begin(&self, builder: &mut TurnBuilder) {
        let scene = builder.scene();
        let home = scene.fixtures.iter().find(|fixture| fixture.look.side == Some(builder.partial.side));
        builder.cursor = home.map_or(builder.cursor, |fixture| fixture.cell);
        choose(builder, builder.partial.starts().first().copied());
    }

    fn act(&self, builder: &mut TurnBuilder, input: Input) -> Result<(), Complaint> {
        let cursor = builder.cursor;
        match (input, chosen(builder)) {
            (Input::Arrow(direction), Some(unit)) => walk(builder, unit, direction.beside(cursor))?,
            (Input::Arrow(direction), None) if builder.scene().layout.contains(direction.beside(cursor)) => {
                builder.cursor = direction.beside(cursor);
            }
            (Input::Pick, _) if can_pick_cursor(builder) => choose(builder, Some(cursor)),
            (Input::Pick | Input::Next | Input::Previous, unit) => {
                halt(builder)?;
                go_to_next_unit(builder, unit.unwrap_or(cursor), input != Input::Previous);
            }
            (Input::Cell(cell), _) => point_at(builder, cell)?,
            (Input::Cancel, _) => halt(builder)?,
            (Input::Undo, _) => undo(builder),
            _ => {}
        }
        Ok(())
    }

    fn keys(&self, builder: &TurnBuilder) -> Vec<Button> {
        let is_walking = chosen(builder).is_some();
        let mut keys = arrows(&Direction::ALL, if is_walking { "walk" } else { "look" });
        if !builder.partial.starts().is_empty() {
            keys.push(Button::new(
                Input::Pick,
                if can_pick_cursor(builder) { "choose" } else { "next unit" },
            ));
            keys.push(Button::new(Input::Next, "next unit"));
        }
        if is_walking {
            keys.push(Button::new(Input::Cancel, "look round"));
        }
        keys
    }

    fn buttons(&self, builder: &TurnBuilder) -> Vec<Button> {
        let has_walked = chosen(builder).is_some_and(|unit| unit != builder.cursor);
        if has_walked || builder.partial.has_orders() { undo_and_restart() } else { Vec::new() }
    }

    fn advice(&self, builder: &TurnBuilder) -> String {
        match chosen(builder).and_then(|unit| builder.scene().piece_at(unit)) {
            Some(look) if !builder.partial.words().is_empty() => {
                format!("Move the {} or another unit, or choose a unit to build.", look.kind())
            }
            Some(look) => format!("Walk the {}.", look.kind()),
            None if builder.must_choose_word() => "Your base is idle. What shall it build?".to_owned(),
            None if builder.partial.starts().is_empty() => {
                "You have no more orders to give. Confirm to end your turn.".to_owned()
            }
            None => "Choose a marked unit, or confirm the turn.".to_owned(),
        }
    }

    fn highlights(&self, builder: &TurnBuilder) -> Highlights {
        let mut lit = Vec::new();
        if let Some(unit) = chosen(builder) {
            lit.extend(builder.partial.choices_after(&[step_to(unit)]).steps.iter().map(|step| step.cell));
            lit.extend(attacks(builder, unit).iter().map(Path::end));
            lit.retain(|&cell| cell != builder.cursor);
            lit.sort_unstable();
            lit.dedup();
        }
        let chosen = chosen(builder).map_or_else(Vec::new, |_| vec![builder.cursor]);
        Highlights {
            cursor: Some(builder.cursor),
            chosen,
            lit,
            pickable: builder.partial.starts(),
            faded: builder.partial.ordered_cells(),
            ..Highlights::default()
        }
    }

    fn is_at_rest(&self, builder: &TurnBuilder) -> bool {
        builder.partial.steps().last().is_none_or(|step| step.cell == builder.cursor)
    }

    fn movement(&self, builder: &TurnBuilder) -> Option<Movement> {
        let unit = chosen(builder)?;
        let left = movement_left(builder, unit);
        Some(Movement { left: *left.get(&builder.cursor)?, full: *left.get(&unit)? })
    }

    /// The nearest target comes first.
    fn odds(&self, builder: &TurnBuilder) -> Vec<Odds> {
        let Some(unit) = chosen(builder) else { return Vec::new() };
        let scene = builder.scene();
        let odds_of = |path: Path| {
            let percent = builder.partial.position().game().odds(&path.into())?;
            Some(Odds { cell: path.end(), target: scene.piece_at(path.end())?.kind(), percent })
        };
        let mut odds: Vec<Odds> = attacks(builder, unit).into_iter().filter_map(odds_of).collect();
        odds.sort_by_key(|odds| (odds.cell.steps_to(builder.cursor), odds.cell));
        odds.dedup_by_key(|odds| odds.cell);
        odds
    }
}
