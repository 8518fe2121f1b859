//! Sprint, a small race with a die, built on the public library alone. This program is `pbm` with one more game:
//!
//!     cargo run --example sixth_game -- play sprint --vs bot

use pbm::game::{Chance, Dice, Game, OptionSpec, Orders, Outcome, Phase, Rules, Setup, Side, Story};
use pbm::notation::{Cell, Order, Path};
use pbm::scene::{Action, Colour, Figure, Layout, Look, Scene};

const PAGE: &str = "# Sprint

Each side has three runners, each on its own lane. A die is thrown before
every turn, and one runner goes that far, or to the end if that is nearer:
`A1-A4`. Landing level with a lone rival sends it back to the start. The
first side with all three at the end wins.
";

static SPRINT: Rules = Rules::new("sprint", "Sprint", ["gold", "green"], start)
    .with_options(&[OptionSpec::number("length", "12", 8, 20)])
    .with_chance(Chance::Early)
    .with_manual("Race three runners home, by the throw of a die.", PAGE);

static RUNNERS: [&Look; 2] = [
    &Look::new("gold", "O", Figure::Disc, Colour::Gold).of(Side::First),
    &Look::new("green", "X", Figure::Disc, Colour::Green).of(Side::Second),
];

#[derive(Clone)]
struct Sprint {
    /// The column of each side's runners. Gold's run in rows A to C, and green's in D to F.
    columns: [[u8; 3]; 2],
    length: u8,
    mover: Side,
    die: Option<u8>,
}

fn start(setup: &Setup) -> Box<dyn Game> {
    let length = setup.number("length") as u8;
    Box::new(Sprint { columns: [[1; 3]; 2], length, mover: Side::First, die: None })
}

impl Sprint {
    fn runners(&self, side: Side) -> impl Iterator<Item = Cell> {
        let first_row = 3 * side.index() as u8 + 1;
        (first_row..).zip(self.columns[side.index()]).map(|(row, column)| Cell::new(row, column))
    }

    fn put(&mut self, runner: Cell) {
        self.columns.as_flattened_mut()[usize::from(runner.row - 1)] = runner.column;
    }
}

impl Game for Sprint {
    fn phase(&self) -> Phase {
        let winner = Side::BOTH.into_iter().find(|side| self.columns[side.index()] == [self.length; 3]);
        match (winner, self.die) {
            (Some(side), _) => Phase::Over(Outcome::Won(side)),
            (None, None) => Phase::Dice,
            (None, Some(_)) => Phase::Turn(self.mover),
        }
    }

    fn orders(&self, list: &mut Orders) {
        for from in self.runners(self.mover).filter(|runner| runner.column < self.length) {
            let column = self.length.min(from.column + self.die.unwrap_or(0));
            list.add(&Path::at(from).to(Cell::new(from.row, column)));
        }
    }

    fn play(&mut self, order: &Order, story: &mut Story) {
        let Some(path) = order.path() else { return };
        self.put(path.end());
        story.show(self, || Action::Step(vec![path.start(), path.end()]));
        self.mover = self.mover.other();
        self.die = None;

        let is_caught = |rival: &Cell| rival.column == path.end().column && rival.column < self.length;
        if let [rival] = self.runners(self.mover).filter(is_caught).collect::<Vec<_>>()[..] {
            let home = Cell::new(rival.row, 1);
            self.put(home);
            story.note(|| format!("sends {rival} back"));
            story.show(self, || Action::Jump(vec![rival, home]));
        }
    }

    fn roll(&mut self, dice: &mut dyn Dice, story: &mut Story) {
        let die = dice.below(6) as u8 + 1;
        self.die = Some(die);
        story.note(|| format!("the die shows {die}"));
    }

    fn explain(&self, _: &Order) -> String {
        "one of your runners goes as far as the die shows".to_owned()
    }

    fn scene(&self) -> Scene {
        let mut scene = Scene::new(Layout::Grid { rows: 6, columns: self.length }, &RUNNERS);
        for side in Side::BOTH {
            self.runners(side).for_each(|runner| scene.put(runner, RUNNERS[side.index()]));
        }
        if let Some(die) = self.die {
            scene.panel(Some(RUNNERS[self.mover.index()]), format!("the die shows {die}"));
        }
        scene
    }

    fn facts(&self) -> Vec<(&'static str, serde_json::Value)> {
        vec![("die", self.die.into())]
    }

    fn ending(&self) -> String {
        "all three runners are home".to_owned()
    }

    fn advantage(&self) -> i32 {
        let [gold, green] = self.columns.map(|columns| columns.map(i32::from).iter().sum::<i32>());
        100 * (gold - green)
    }
}

fn main() -> std::process::ExitCode {
    pbm::run_command_line_with(&[&SPRINT])
}

#[test]
fn sprint_conforms() {
    pbm::conformance::check(&SPRINT).unwrap();
}
