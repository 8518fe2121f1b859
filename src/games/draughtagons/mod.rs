//! Draughts on hexagons.

mod board;
mod explain;
mod plan;
#[cfg(test)]
mod tests;

use board::{BOARD, DIRECTIONS, FAR_EDGE, LAYOUT, between, bit, block, cell_at, forward, shift};

use super::{by_side, set_bits};
use crate::game::{Deed, Game, OptionSpec, Orders, Outcome, Phase, Rules, Setup, Side, Story, Tally, Verb};
use crate::notation::{Cell, Order, Path, plural};
use crate::scene::{Action, Colour, Figure, Ground, Look, Scene, Score};

/// Draughtagons.
pub static DRAUGHTAGONS: Rules = Rules::new("draughtagons", "Draughtagons", ["white", "black"], start)
    .with_options(&[OptionSpec::one_of("men", &["25", "16", "9"])])
    .with_manual(
        "Draughts on hexagons, with kings that can be upgraded.",
        include_str!("../../../docs/rules/draughtagons.md"),
    )
    .with_brief(
        "Step one cell forwards, or jump an enemy in any direction to take it. Jumps can be chained, and are \
         never compulsory. On the far edges a man becomes a king, which steps any way. Back on its own edges a \
         king is upgraded, and can jump two at once. Take every enemy to win.",
    )
    .with_postal(&DRAUGHTAGONS2);

/// Draughtagons by the postal rules: compulsory captures, and a race for points.
pub static DRAUGHTAGONS2: Rules =
    Rules::new("draughtagons2", "Postal Draughtagons", ["white", "black"], start_postal)
        .with_manual(
            "Draughts on hexagons: you must capture, and 5 points win.",
            include_str!("../../../docs/rules/draughtagons2.md"),
        )
        .with_brief(
            "Step one cell forwards, or jump an enemy in any direction to take it. If you can jump you must, \
             for as long as that piece can. On the far edges a man becomes a king, which steps any way. Each \
             piece taken and each promotion is a point, and 5 points win.",
        )
        .with_classic(&DRAUGHTAGONS);

/// What the classic and the postal rules differ in, once the men are set up.
#[derive(Clone, Copy)]
struct Variant {
    must_capture: bool,
    points_to_win: Option<u8>,
}

const CLASSIC: Variant = Variant { must_capture: false, points_to_win: None };
const POSTAL: Variant = Variant { must_capture: true, points_to_win: Some(5) };
const POSTAL_MEN: u32 = 16;

const QUIET_TURNS_TO_DRAW: u8 = 100;

/// By side, then by rank.
static LOOKS: [&Look; 6] = [
    &Look::new("white-man", "w", Figure::Disc, Colour::White).of(Side::First).meaning("white man"),
    &Look::new("white-king", "W", Figure::Crown, Colour::White).of(Side::First).meaning("white king"),
    &Look::new("white-upgraded", "W+", Figure::DoubleCrown, Colour::White)
        .of(Side::First)
        .meaning("upgraded"),
    &Look::new("black-man", "b", Figure::Disc, Colour::Black).of(Side::Second).meaning("black man"),
    &Look::new("black-king", "B", Figure::Crown, Colour::Black).of(Side::Second).meaning("black king"),
    &Look::new("black-upgraded", "B+", Figure::DoubleCrown, Colour::Black)
        .of(Side::Second)
        .meaning("upgraded"),
];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Rank {
    Man,
    King,
    Upgraded,
}

impl Rank {
    fn after_landing(self, side: Side, cell: u128) -> Self {
        match self {
            Self::Man if cell & FAR_EDGE[side.index()] != 0 => Self::King,
            Self::King if cell & FAR_EDGE[side.other().index()] != 0 => Self::Upgraded,
            rank => rank,
        }
    }
}

#[derive(Clone)]
struct Draughtagons {
    variant: Variant,
    pieces: [u128; 2],
    /// Upgraded kings are in both sets.
    kings: u128,
    upgraded: u128,
    /// One for each piece taken and each promotion.
    points: [u8; 2],
    mover: Side,
    quiet_turns: u8,
    outcome: Option<Outcome>,
}

fn start(setup: &Setup) -> Box<dyn Game> {
    Box::new(Draughtagons::with(CLASSIC, armies(setup.number("men"))))
}

fn start_postal(_: &Setup) -> Box<dyn Game> {
    Box::new(Draughtagons::with(POSTAL, armies(POSTAL_MEN)))
}

/// A square block of men in each side's corner.
fn armies(men: u32) -> [u128; 2] {
    let width = men.isqrt();
    [block(12 - width, 11), block(1, width)]
}

/// The enemies that a jump from a cell takes, and where it lands. Either is empty if there is no such jump.
#[inline]
fn jump(from: u128, direction: i32, rank: Rank, enemies: u128, empty: u128) -> (u128, u128) {
    let mut taken = shift(from, direction) & enemies;
    let mut landing = shift(taken, direction);
    if rank == Rank::Upgraded && landing & enemies != 0 {
        taken |= landing;
        landing = shift(landing, direction);
    }
    (taken, landing & empty)
}

impl Draughtagons {
    fn with(variant: Variant, pieces: [u128; 2]) -> Self {
        Self {
            variant,
            pieces,
            kings: 0,
            upgraded: 0,
            points: [0; 2],
            mover: Side::First,
            quiet_turns: 0,
            outcome: None,
        }
    }

    fn own(&self) -> u128 {
        self.pieces[self.mover.index()]
    }

    fn enemies(&self) -> u128 {
        self.pieces[self.mover.other().index()]
    }

    fn empty(&self) -> u128 {
        BOARD & !(self.pieces[0] | self.pieces[1])
    }

    fn rank(&self, piece: u128) -> Rank {
        match (self.kings & piece, self.upgraded & piece) {
            (0, _) => Rank::Man,
            (_, 0) => Rank::King,
            _ => Rank::Upgraded,
        }
    }

    fn lift(&mut self, cells: u128) {
        let [white, black] = &mut self.pieces;
        for set in [white, black, &mut self.kings, &mut self.upgraded] {
            *set &= !cells;
        }
    }

    fn place(&mut self, cell: u128, side: Side, rank: Rank) {
        self.pieces[side.index()] |= cell;
        self.kings |= if rank == Rank::Man { 0 } else { cell };
        self.upgraded |= if rank == Rank::Upgraded { cell } else { 0 };
    }

    /// Where any of these pieces of one side can step.
    #[inline]
    fn steps(&self, side: Side, pieces: u128) -> u128 {
        let spread =
            |cells, side| forward(side).iter().fold(0, |all, &direction| all | shift(cells, direction));
        let kings = pieces & self.kings;
        let [upwards, downwards] = if side == Side::First { [pieces, kings] } else { [kings, pieces] };
        self.empty() & (spread(upwards, Side::First) | spread(downwards, Side::Second))
    }

    /// Whether any of these pieces of one side can jump.
    fn can_jump(&self, side: Side, pieces: u128) -> bool {
        let enemies = self.pieces[side.other().index()];
        let behind_enemy = |cells, direction| shift(shift(cells, direction) & enemies, direction);
        let landings = DIRECTIONS.iter().fold(0, |all, &direction| {
            let second_enemies = behind_enemy(pieces & self.upgraded, direction) & enemies;
            all | behind_enemy(pieces, direction) | shift(second_enemies, direction)
        });
        landings & self.empty() != 0
    }

    /// The mover's pieces that have an enemy beside them and another, or an empty cell, behind it. Only they may jump.
    fn possible_jumpers(&self) -> u128 {
        let (enemies, empty) = (self.enemies(), self.empty());
        let before_enemy = |cells, direction| shift(shift(cells, direction) & enemies, direction);
        let jumpers = DIRECTIONS.iter().fold(0, |all, &direction| {
            all | before_enemy(empty, direction) | (before_enemy(enemies, direction) & self.upgraded)
        });
        jumpers & self.own()
    }

    fn must_jump(&self) -> bool {
        self.variant.must_capture && self.can_jump(self.mover, self.own())
    }

    /// Adds every capture that goes on from the end of `path`, and tells whether the piece can jump at all.
    fn add_jumps(&self, path: &Path, rank: Rank, enemies: u128, empty: u128, list: &mut Orders) -> bool {
        let from = bit(path.end());
        let mut can_jump = false;
        for direction in DIRECTIONS {
            let (taken, landing) = jump(from, direction, rank, enemies, empty);
            if landing == 0 {
                continue;
            }
            can_jump = true;
            let longer = path.taking(cell_at(landing.trailing_zeros()));
            if !list.wants(&longer) {
                continue;
            }
            let new_rank = rank.after_landing(self.mover, landing);
            let can_go_on = self.add_jumps(&longer, new_rank, enemies & !taken, empty | taken, list);
            if !(can_go_on && self.variant.must_capture) {
                list.add(&longer);
            }
        }
        can_jump
    }

    /// Makes one step or jump of the mover's.
    fn hop(&mut self, from: Cell, to: Cell, is_jump: bool, story: &mut Story) {
        let old_rank = self.rank(bit(from));
        let rank = old_rank.after_landing(self.mover, bit(to));
        self.lift(bit(from));
        self.place(bit(to), self.mover, rank);
        story
            .show(self, || if is_jump { Action::Jump(vec![from, to]) } else { Action::Step(vec![from, to]) });
        if is_jump {
            for taken in between(from, to).into_iter().flatten() {
                self.lift(bit(taken));
                self.points[self.mover.index()] += 1;
                story.note(|| format!("takes {taken}"));
                story.tell(Deed::new(self.mover, Verb::Take, "piece"));
                story.show(self, || Action::Remove(taken));
            }
        } else {
            story.tell(Deed::new(self.mover, Verb::Move, if old_rank == Rank::Man { "man" } else { "king" }));
        }
        if rank != old_rank {
            self.points[self.mover.index()] += 1;
            story.note(|| format!("{} on {to}", if rank == Rank::King { "crowned" } else { "upgraded" }));
            let (verb, noun) =
                if rank == Rank::King { (Verb::Crown, "man") } else { (Verb::Upgrade, "king") };
            story.tell(Deed::new(self.mover, verb, noun));
        }
        if is_jump || old_rank == Rank::Man {
            self.quiet_turns = 0;
        }
    }

    fn has_won_on_points(&self, side: Side) -> bool {
        self.variant.points_to_win.is_some_and(|goal| self.points[side.index()] >= goal)
    }

    fn can_move(&self) -> bool {
        self.steps(self.mover, self.own()) != 0 || self.can_jump(self.mover, self.own())
    }

    fn score(&self, side: Side) -> Score {
        let pieces = self.pieces[side.index()].count_ones();
        let (amount, unit) = match self.variant.points_to_win {
            Some(goal) => (self.points[side.index()].into(), format!("of {goal} points")),
            None => (pieces.into(), plural("piece", pieces as usize)),
        };
        let detail = format!("heading for {}", ["A1", "K11"][side.index()]);
        Score { name: DRAUGHTAGONS.side_name(side), amount, unit, detail }
    }
}

impl Game for Draughtagons {
    fn phase(&self) -> Phase {
        self.outcome.map_or(Phase::Turn(self.mover), Phase::Over)
    }

    fn orders(&self, list: &mut Orders) {
        let wanted = self.own() & list.only_from().map_or(BOARD, bit);
        for index in set_bits(self.possible_jumpers() & wanted) {
            let piece = 1 << index;
            let path = Path::at(cell_at(index));
            self.add_jumps(&path, self.rank(piece), self.enemies(), self.empty() | piece, list);
        }
        if self.must_jump() {
            return;
        }
        let targets = self.empty() & list.only_at(1).map_or(BOARD, bit);
        for side in Side::BOTH {
            let steppers = if side == self.mover { wanted } else { wanted & self.kings };
            for &direction in forward(side) {
                for to in set_bits(shift(steppers, direction) & targets) {
                    list.add(&Path::at(cell_at(to.wrapping_add_signed(-direction))).to(cell_at(to)));
                }
            }
        }
    }

    fn play(&mut self, order: &Order, story: &mut Story) {
        let Some(path) = order.path() else { return };
        self.quiet_turns += 1;
        for pair in path.steps().windows(2) {
            self.hop(pair[0].cell, pair[1].cell, pair[1].takes, story);
        }
        let player = self.mover;
        self.mover = player.other();
        if self.has_won_on_points(player) || !self.can_move() {
            self.outcome = Some(Outcome::Won(player));
        } else if self.quiet_turns == QUIET_TURNS_TO_DRAW {
            self.outcome = Some(Outcome::Draw);
        }
    }

    fn explain(&self, order: &Order) -> String {
        self.broken_rule(order)
    }

    fn scene(&self) -> Scene {
        let mut scene = Scene::new(LAYOUT, &LOOKS);
        scene.lay_ground(|cell| {
            if bit(cell) & (FAR_EDGE[0] | FAR_EDGE[1]) == 0 { Ground::Plain } else { Ground::Special }
        });
        for side in Side::BOTH {
            let looks = &LOOKS[3 * side.index()..];
            for index in set_bits(self.pieces[side.index()]) {
                scene.put(cell_at(index), looks[self.rank(1 << index) as usize]);
            }
            let score = self.score(side);
            let text = format!("{}: {} {}, {}", score.name, score.amount, score.unit, score.detail);
            scene.score(looks[0], text, score);
        }
        scene
    }

    fn facts(&self) -> Vec<(&'static str, serde_json::Value)> {
        match self.variant.points_to_win {
            Some(_) => vec![("score", by_side(&DRAUGHTAGONS, self.points))],
            None => Vec::new(),
        }
    }

    fn ending(&self) -> String {
        let side = DRAUGHTAGONS.side_name(self.mover);
        let player = self.mover.other();
        match self.outcome {
            Some(Outcome::Draw) => "100 turns passed with no capture and no step by a man".to_owned(),
            _ if self.has_won_on_points(player) => {
                format!("the score is {} to {}", self.points[player.index()], self.points[self.mover.index()])
            }
            _ if self.own() == 0 => format!("{side} has no piece left"),
            _ => format!("{side} has no legal move"),
        }
    }

    fn tally(&self) -> Option<Tally> {
        Some(match self.variant.points_to_win {
            Some(_) => Tally::new("point", self.points.map(i32::from)),
            None => Tally::new("piece", self.pieces.map(|pieces| pieces.count_ones() as i32)),
        })
    }

    fn advantage(&self) -> i32 {
        self.lead()
    }

    fn is_mid_exchange(&self) -> bool {
        self.must_jump()
    }

    fn is_hopeless(&self, side: Side) -> bool {
        self.is_overrun(side)
    }
}
