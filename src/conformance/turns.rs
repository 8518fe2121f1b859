//! What must hold at each turn of a game, with no log around it.

use std::collections::BTreeSet;

use super::random_player::RandomPlayer;
use super::{Checked, Scenario, Violation, require};
use crate::game::{Chance, Dice, Outcome, Phase, Position, Side, Story};
use crate::notation::{Entry, Order, counted};
use crate::{bot, render};

const GAMES: u64 = 2;
const LISTED_ORDERS_TRIED: usize = 12;
const STRAY_ORDERS_TRIED: usize = 4;
/// Drawing a board and asking the bot cost more than all else, so only one turn in so many has them.
const TURNS_BETWEEN_SLOW_CHECKS: usize = 8;
const MOST_ROLLS_IN_A_ROW: usize = 1000;

pub(super) fn check(scenario: &Scenario, seed: u64) -> Result<(), Violation> {
    for game in 0..GAMES {
        let mut turns = Vec::new();
        let mut player = RandomPlayer::new(seed * GAMES + game);
        let verdict = play_out(scenario, &mut player, &mut turns);
        verdict.map_err(|requirement| scenario.violation(&turns, requirement))?;
    }
    Ok(())
}

fn play_out(scenario: &Scenario, player: &mut RandomPlayer, turns: &mut Vec<String>) -> Checked {
    let mut position = scenario.start();
    let mut positions_for_the_bot = Vec::new();
    loop {
        check_roll(&position, player.clone())?;
        position.roll(player);
        check_pieces(&position)?;
        if let Some(outcome) = position.outcome() {
            check_ending(&position, outcome)?;
            // The bot looks ahead, and would trip over a fault before the check that names it.
            return positions_for_the_bot.iter().try_for_each(check_bot);
        }
        let mover = if scenario.solo { Side::First } else { Side::BOTH[position.turns() % 2] };
        require(position.phase() == Phase::Turn(mover), || {
            format!(
                "the sides alternate, so the phase must be Turn({mover:?}), and not {:?}",
                position.phase()
            )
        })?;
        let orders = position.orders();
        check_list(&position, &orders)?;
        for _ in 0..LISTED_ORDERS_TRIED.min(orders.len()) {
            check_listed_order(&position, player.pick(&orders))?;
        }
        for _ in 0..STRAY_ORDERS_TRIED {
            check_stray_order(&position, player.stray_order(&orders), &orders)?;
        }
        if position.turns().is_multiple_of(TURNS_BETWEEN_SLOW_CHECKS) {
            check_text_board(&position)?;
            positions_for_the_bot.push(position.clone());
        }
        let turn = player.turn(&position);
        position.play(&turn).map_err(|refusal| format!("{turn} is listed, but refused: {refusal}"))?;
        turns.push(turn);
    }
}

/// Sealed dice rest on this: a game with no `join` entry must not roll before both seats are taken.
fn check_roll_is_declared(position: &Position) -> Checked {
    let chance = position.rules().chance;
    let is_declared = match chance {
        Chance::None => false,
        Chance::Later => position.turns() >= 2 || position.setup().is_solo(),
        Chance::Early => true,
    };
    require(is_declared || position.phase() != Phase::Dice, || {
        let turns = counted(position.turns(), "turn");
        format!("with Chance::{chance:?} the game may not ask for dice after {turns}")
    })
}

/// Rolls on a copy, so that a game that would roll for ever is reported.
fn check_roll(position: &Position, mut dice: RandomPlayer) -> Checked {
    check_roll_is_declared(position)?;
    let mut game = position.game().boxed();
    let mut has_drawn_below_zero = false;
    let mut draw = |bound: u32| {
        has_drawn_below_zero |= bound == 0;
        dice.below(bound.max(1))
    };
    for _ in 0..MOST_ROLLS_IN_A_ROW {
        if game.phase() != Phase::Dice {
            return require(!has_drawn_below_zero, || {
                "a draw of the dice needs a bound of at least 1".to_owned()
            });
        }
        game.roll(&mut draw, &mut Story::unheard());
    }
    Err("`roll` must lead out of Phase::Dice".to_owned())
}

fn check_pieces(position: &Position) -> Checked {
    let scene = position.scene();
    let mut held = BTreeSet::new();
    for piece in &scene.pieces {
        let cell = piece.cell;
        require(scene.layout.contains(cell), || format!("the scene has a piece on {cell}, off the board"))?;
        require(held.insert(cell), || format!("the scene has two pieces on {cell}"))?;
        let symbol = piece.look.symbol;
        require(symbol.is_ascii() && (1..=3).contains(&symbol.len()), || {
            format!("the symbol \"{symbol}\" must be one to three ASCII characters")
        })?;
    }
    Ok(())
}

fn check_ending(position: &Position, outcome: Outcome) -> Checked {
    require((outcome == Outcome::Finished) == position.is_unopposed(), || {
        "a solo game for a score ends as Outcome::Finished, and no other game does".to_owned()
    })?;
    require(!position.ending().is_empty(), || "`ending` must say why the game is over".to_owned())?;
    check_text_board(position)
}

fn check_list(position: &Position, orders: &[Order]) -> Checked {
    require(!orders.is_empty(), || {
        "a side that is to move needs an order, if only a word to pass".to_owned()
    })?;
    if let Some(pair) = orders.windows(2).find(|pair| pair[0] == pair[1]) {
        return Err(format!("{} is listed twice", pair[0]));
    }
    let layout = position.scene().layout;
    orders.iter().try_for_each(|order| match order {
        Order::Word(word) => {
            let is_reserved = Entry::of_keyword(word.as_str()).is_some() || *order == Order::word("offer");
            require(!is_reserved, || format!("the word {word} is pbm's own"))
        }
        Order::Path(path) => require(path.steps().iter().all(|step| layout.contains(step.cell)), || {
            format!("{order} is listed, but leaves the scene's board")
        }),
    })
}

fn check_listed_order(position: &Position, order: Order) -> Checked {
    let canonical = order.to_string();
    let mut next = position.clone();
    next.play(&canonical).map_err(|refusal| format!("{order} is listed, but refused: {refusal}"))?;
    check_roll_is_declared(&next)?;
    let typed = match order {
        Order::Path(_) => canonical.replace('-', " \u{2013} ").replace('x', " \u{d7} ").to_lowercase(),
        Order::Word(_) => canonical.to_uppercase(),
    };
    require(position.resolve(&typed) == Ok(canonical), || format!("\"{typed}\" must be read as {order}"))
}

fn check_stray_order(position: &Position, order: Order, listed: &[Order]) -> Checked {
    if listed.binary_search(&order).is_ok() {
        return Ok(());
    }
    let text = order.to_string();
    let Err(refusal) = position.clone().play(&text) else {
        return Err(format!("{order} is accepted, but not listed"));
    };
    let gives_no_reason = refusal.to_string().starts_with(&format!("{order}: ."));
    require(!gives_no_reason, || format!("`explain` must name the rule that {order} breaks"))
}

fn check_text_board(position: &Position) -> Checked {
    require(render::text(&position.scene()).is_ascii(), || {
        "the legend and the panels must be ASCII, so that the text board survives any mail".to_owned()
    })
}

fn check_bot(position: &Position) -> Checked {
    let advantage = position.game().advantage();
    require(advantage.unsigned_abs() <= 1_000_000, || {
        format!("`advantage` must lie within a million of 0, and is {advantage}")
    })?;
    let turn = bot::choose(position, 0, |nodes| nodes >= 100).unwrap_or_default().to_string();
    position.clone().play(&turn).map_err(|refusal| format!("the bot's turn {turn} is refused: {refusal}"))
}
