//! A fight: its odds, its dice and what it leaves.

use super::units::{Kind, Unit};
use super::{HOMEBASE, Homebase};
use crate::game::{Deed, Dice, Story, Verb};
use crate::notation::Cell;
use crate::scene::{Action, Attack};

/// The chance, in per cent, that the first of two combat values wins. Ties are thrown again, so they count for neither.
fn odds([attack, defence]: [u8; 2]) -> u8 {
    let throws = (1..=6).flat_map(|own| (1..=6).map(move |other| (attack + own, defence + other)));
    let decided = throws.filter(|(own, other)| own != other);
    let wins = decided.clone().filter(|(own, other)| own > other).count();
    (100.0 * wins as f32 / decided.count() as f32).round() as u8
}

impl Homebase {
    /// What the attacker and the defender add to their dice.
    fn combat_values(&self, attacker: Kind, defender: Kind) -> [u8; 2] {
        [attacker.combat() + self.variant.attack_bonus, defender.combat()]
    }

    pub(super) fn attack(&self, from: Cell, to: Cell) -> Option<Attack> {
        let values = self.combat_values(self.unit_at(from)?.kind, self.unit_at(to)?.kind);
        Some(Attack { from, to, percent: odds(values) })
    }

    pub(super) fn fight(&mut self, attacker: Unit, defender: Unit, dice: &mut dyn Dice, story: &mut Story) {
        let cells = [attacker.cell, defender.cell];
        let values = self.combat_values(attacker.kind, defender.kind);
        let mut throws = Vec::new();
        let attacker_wins = loop {
            let throw = [(); 2].map(|()| dice.below(6) as u8 + 1);
            throws.push(throw);
            if values[0] + throw[0] != values[1] + throw[1] {
                break values[0] + throw[0] > values[1] + throw[1];
            }
        };
        let loser = if attacker_wins { defender } else { attacker };
        story.note(|| {
            let sums: Vec<_> =
                throws.iter().map(|[a, d]| format!("{}+{a} against {}+{d}", values[0], values[1])).collect();
            let side = HOMEBASE.side_name(loser.side);
            let kind = loser.kind.name();
            format!("{}x{} rolls {}: the {side} {kind} falls", cells[0], cells[1], sums.join(", then "))
        });
        story.show(self, || Action::Combat { cells, values, throws });
        self.settle(cells, loser, story);
    }

    /// Ends a fight between the attacker on the first cell and its target on the second.
    fn settle(&mut self, cells: [Cell; 2], loser: Unit, story: &mut Story) {
        self.remove(loser.cell);
        self.points[loser.side.other().index()] += u16::from(loser.kind.combat());
        story.tell(Deed::new(loser.side, Verb::LoseInFight, loser.kind.name()));
        story.show(self, || Action::Remove(loser.cell));
        if loser.cell == cells[1] {
            self.advance(cells[0], cells[1]);
            story.show(self, || Action::Step(cells.to_vec()));
        }
    }

    /// If just one attack waits for its dice: its chance, and the game after it wins and after it loses.
    pub(super) fn after_fight(&self) -> Option<(u8, [Self; 2])> {
        let [(from, to)] = self.attacks[..] else { return None };
        let after_fall_of = |loser| {
            let (mut game, story) = (self.clone(), &mut Story::unheard());
            game.attacks.clear();
            game.settle([from, to], loser, story);
            if game.outcome.is_none() {
                game.start_next_turn(story);
            }
            game
        };
        Some((self.attack(from, to)?.percent, [*self.unit_at(to)?, *self.unit_at(from)?].map(after_fall_of)))
    }
}
