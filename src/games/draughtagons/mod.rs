//! Draughts on hexagons.

mod board;
#[cfg(test)]
mod tests;

use board::{BOARD, DIRECTIONS, FAR_EDGE, LAYOUT, between, bit, block, cell_at, distance, forward, shift};

use super::set_bits;
use crate::game::{Game, OptionSpec, Orders, Outcome, Phase, Rules, Setup, Side, Story};
use crate::notation::{Cell, Order, Path, counted};
use crate::scene::{Action, Colour, Figure, Ground, Look, Scene};

/// Draughtagons.
pub static DRAUGHTAGONS: Rules = Rules::new("draughtagons", "Draughtagons", ["white", "black"], start)
    .with_options(&[OptionSpec::one_of("men", &["25", "16", "9"])])
    .with_manual(
        "Draughts on hexagons, with kings that can be upgraded.",
        include_str!("../../../docs/rules/draughtagons.md"),
    );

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
    pieces: [u128; 2],
    /// Upgraded kings are in both sets.
    kings: u128,
    upgraded: u128,
    mover: Side,
    quiet_turns: u8,
    outcome: Option<Outcome>,
}

fn start(setup: &Setup) -> Box<dyn Game> {
    let width = setup.number("men").isqrt();
    Box::new(Draughtagons::with([block(12 - width, 11), block(1, width)]))
}

impl Draughtagons {
    fn with(pieces: [u128; 2]) -> Self {
        Self { pieces, kings: 0, upgraded: 0, mover: Side::First, quiet_turns: 0, outcome: None }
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

    /// Where any of these pieces of the mover's can step.
    #[inline]
    fn steps(&self, pieces: u128) -> u128 {
        let (men_up, men_down) = if self.mover == Side::First { (pieces, 0) } else { (0, pieces) };
        let kings = pieces & self.kings;
        let spread =
            |cells, side| forward(side).iter().fold(0, |all, &direction| all | shift(cells, direction));
        self.empty() & (spread(men_up | kings, Side::First) | spread(men_down | kings, Side::Second))
    }

    /// Adds every capture that goes on from the end of `path`.
    fn add_jumps(&self, path: &Path, rank: Rank, enemies: u128, empty: u128, list: &mut Orders) {
        let from = bit(path.end());
        for direction in DIRECTIONS {
            let mut taken = shift(from, direction) & enemies;
            let mut landing = shift(taken, direction);
            if rank == Rank::Upgraded && landing & enemies != 0 {
                taken |= landing;
                landing = shift(landing, direction);
            }
            if landing & empty == 0 {
                continue;
            }
            let longer = path.taking(cell_at(landing.trailing_zeros()));
            list.add(&longer);
            if list.wants(&longer) {
                self.add_jumps(
                    &longer,
                    rank.after_landing(self.mover, landing),
                    enemies & !taken,
                    empty | taken,
                    list,
                );
            }
        }
    }

    /// Makes one step or jump, and tells whether it was a man's step or a capture.
    fn hop(&mut self, from: Cell, to: Cell, is_jump: bool, story: &mut Story) -> bool {
        let (origin, landing) = (bit(from), bit(to));
        let before = self.rank(origin);
        let rank = before.after_landing(self.mover, landing);
        self.lift(origin);
        self.place(landing, self.mover, rank);
        story
            .show(self, || if is_jump { Action::Jump(vec![from, to]) } else { Action::Step(vec![from, to]) });
        if is_jump {
            for taken in between(from, to).into_iter().flatten() {
                self.lift(bit(taken));
                story.note(|| format!("takes {taken}"));
                story.show(self, || Action::Remove(taken));
            }
        }
        if rank != before {
            story.note(|| format!("{} on {to}", if rank == Rank::King { "crowned" } else { "upgraded" }));
        }
        is_jump || before == Rank::Man
    }

    /// The rule that one step or jump breaks, if it breaks one.
    fn fault(&self, from: Cell, to: Cell, is_jump: bool) -> Option<String> {
        let (rank, length) = (self.rank(bit(from)), distance(from, to));
        let over_enemies =
            between(from, to).map(|mut cells| cells.all(|cell| self.enemies() & bit(cell) != 0));
        let means_to_jump = is_jump || (length > 1 && over_enemies == Some(true));
        Some(match length {
            0 => "a piece must move to another cell".to_owned(),
            1 if self.enemies() & bit(to) != 0 => {
                format!("{to} is occupied. To capture, name the empty cell behind the enemy")
            }
            _ if self.empty() & bit(to) == 0 => {
                format!("{to} is occupied, and a piece lands on an empty cell")
            }
            1 if is_jump => "x marks a capture, and a step is written with -".to_owned(),
            1 if self.steps(bit(from)) & bit(to) == 0 => {
                format!("a man steps forwards, towards {}", ["A1", "K11"][self.mover.index()])
            }
            1 => return None,
            _ if !means_to_jump => {
                format!("a {} steps one cell", if rank == Rank::Man { "man" } else { "king" })
            }
            3 if over_enemies == Some(true) && rank != Rank::Upgraded => {
                "only an upgraded king jumps two enemies at once".to_owned()
            }
            2 | 3 if over_enemies == Some(true) => return None,
            _ => format!(
                "a capture jumps an adjacent enemy onto the cell straight behind it, and {from} to {to} does not"
            ),
        })
    }

    /// Material, and the progress of each piece towards its next promotion.
    fn strength(&self, side: Side) -> i32 {
        let progress = |index| {
            let cell = cell_at(index);
            let down = i32::from(cell.row + cell.column) - 12;
            let ahead = if side == Side::First { -down } else { down };
            match self.rank(1 << index) {
                Rank::Man => 1000 + 6 * ahead,
                Rank::King => 1300 - 2 * ahead,
                Rank::Upgraded => 1500,
            }
        };
        set_bits(self.pieces[side.index()]).map(progress).sum()
    }
}

impl Game for Draughtagons {
    fn phase(&self) -> Phase {
        self.outcome.map_or(Phase::Turn(self.mover), Phase::Over)
    }

    fn orders(&self, list: &mut Orders) {
        for index in set_bits(self.own() & list.only_from().map_or(BOARD, bit)) {
            let (piece, path) = (1 << index, Path::at(cell_at(index)));
            for to in set_bits(self.steps(piece) & list.only_at(1).map_or(BOARD, bit)) {
                list.add(&path.to(cell_at(to)));
            }
            if list.wants(&path) {
                self.add_jumps(&path, self.rank(piece), self.enemies(), self.empty() | piece, list);
            }
        }
    }

    fn play(&mut self, order: &Order, story: &mut Story) {
        let mut made_progress = false;
        for pair in order.path().map_or(&[][..], Path::steps).windows(2) {
            made_progress |= self.hop(pair[0].cell, pair[1].cell, pair[1].takes, story);
        }
        self.quiet_turns = if made_progress { 0 } else { self.quiet_turns + 1 };
        self.mover = self.mover.other();
        if self.steps(self.own()) == 0 && !Orders::any(self) {
            self.outcome = Some(Outcome::Won(self.mover.other()));
        } else if self.quiet_turns == QUIET_TURNS_TO_DRAW {
            self.outcome = Some(Outcome::Draw);
        }
    }

    fn explain(&self, order: &Order) -> String {
        let Some(path) = order.path().filter(|path| path.steps().len() > 1) else {
            return "a move names a piece and where it goes, and there is no pass".to_owned();
        };
        let (start, side) = (path.start(), DRAUGHTAGONS.side_name(self.mover));
        if self.own() & bit(start) == 0 {
            let what = if self.enemies() & bit(start) == 0 { "is empty" } else { "holds an enemy" };
            return format!("{start} {what}, and {side} must move a {side} piece");
        }
        let mut game = self.clone();
        for pair in path.steps().windows(2) {
            let (from, to) = (pair[0].cell, pair[1].cell);
            if let Some(fault) = game.fault(from, to, pair[1].takes) {
                return fault;
            }
            if distance(from, to) == 1 {
                return "only captures can be chained, and a step is a whole move".to_owned();
            }
            game.hop(from, to, true, &mut Story::unheard());
        }
        "a capture is written with x".to_owned()
    }

    fn scene(&self) -> Scene {
        let mut scene = Scene::new(LAYOUT, &LOOKS);
        scene.lay_ground(|cell| {
            if bit(cell) & (FAR_EDGE[0] | FAR_EDGE[1]) == 0 { Ground::Plain } else { Ground::Special }
        });
        for (side, way) in Side::BOTH.into_iter().zip(["up", "down"]) {
            let (pieces, looks) = (self.pieces[side.index()], &LOOKS[3 * side.index()..]);
            for index in set_bits(pieces) {
                scene.put(cell_at(index), looks[self.rank(1 << index) as usize]);
            }
            let count = counted(pieces.count_ones() as usize, "piece");
            scene.panel(Some(looks[0]), format!("{}: {count}, moving {way}", DRAUGHTAGONS.side_name(side)));
        }
        scene
    }

    fn ending(&self) -> String {
        let side = DRAUGHTAGONS.side_name(self.mover);
        match self.outcome {
            Some(Outcome::Draw) => "100 turns passed with no capture and no step by a man".to_owned(),
            _ if self.own() == 0 => format!("{side} has no piece left"),
            _ => format!("{side} has no legal move"),
        }
    }

    fn advantage(&self) -> i32 {
        let lead = self.strength(Side::First) - self.strength(Side::Second);
        let [hunters, prey] = if lead > 0 { self.pieces } else { [self.pieces[1], self.pieces[0]] };
        // Captures are never compulsory, so a side that is ahead has to close in on the last pieces.
        let gap =
            |king| set_bits(prey).map(|index| distance(cell_at(king), cell_at(index))).min().unwrap_or(0);
        let gaps: i32 =
            if prey.count_ones() <= 6 { set_bits(hunters & self.kings).map(gap).sum() } else { 0 };
        lead - lead.signum() * 12 * gaps
    }
}
