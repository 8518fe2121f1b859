//! What must hold for every game in `games::ALL`, with each of its options and alone.

use pbm::game::{Dice, Game, Orders, Outcome, Phase, Position, Rules, Side, Solo, Story};
use pbm::games;
use pbm::log::{DiceKind, Mode, SecretKey};
use pbm::notation::{Cell, Order, Path, Step, Turn};
use pbm::referee::{Awaits, Invitation, Match};
use pbm::scene::{Layout, Scene};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

struct Luck(ChaCha8Rng);

impl Dice for Luck {
    fn below(&mut self, bound: u32) -> u32 {
        self.0.next_u32() % bound
    }
}

impl Luck {
    fn new(seed: u64) -> Self {
        Self(ChaCha8Rng::seed_from_u64(seed))
    }

    fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len() as u32) as usize]
    }

    /// A legal turn, with several orders where the game takes them, and now and then an offer.
    fn turn(&mut self, position: &Position) -> String {
        let orders = position.orders();
        let mut turn = self.pick(&orders).to_string();
        let mut extras = [(); 3].map(|()| self.pick(&orders).to_string()).to_vec();
        extras.extend((self.below(20) == 0).then(|| "offer".to_owned()));
        for extra in extras {
            let longer = format!("{turn}+{extra}");
            if position.clone().play(&longer).is_ok() {
                turn = longer;
            }
        }
        turn
    }

    /// An order that is close to a legal one, or else anywhere on or off the board.
    fn near_miss(&mut self, orders: &[Order]) -> Order {
        let Order::Path(path) = self.pick(orders) else {
            return Order::word(self.pick(&["pass", "scout", "offer", "join", "reveal", "x", "acw"]));
        };
        let mut steps = path.steps().to_vec();
        let (at, reach) = (self.below(steps.len() as u32) as usize, self.pick(&[1, 1, 3, 40, 255]));
        let mut nudge =
            |n: u8| (u32::from(n) + self.below(2 * reach + 1)).saturating_sub(reach).clamp(1, 255) as u8;
        let nudged = Cell::new(nudge(steps[at].cell.row), nudge(steps[at].cell.column));
        match self.below(5) {
            0 => steps[at].takes ^= true,
            1 if steps.len() > 1 => _ = steps.remove(at),
            2 => steps.push(Step { cell: nudged, takes: self.below(2) == 0 }),
            _ => steps[at].cell = nudged,
        }
        let go_on =
            |path: Path, step: &Step| if step.takes { path.taking(step.cell) } else { path.to(step.cell) };
        steps[1..].iter().fold(Path::at(steps[0].cell), go_on).into()
    }
}

/// One way to start a game.
struct Variant {
    rules: &'static Rules,
    options: Vec<(&'static str, &'static str)>,
    solo: bool,
}

/// Every game with its defaults, and with each other choice of each option. A number is also tried at 1.
fn variants() -> Vec<Variant> {
    let mut variants = Vec::new();
    for &rules in games::ALL {
        let choices = rules.options().iter().flat_map(|spec| {
            let others = if spec.choices().len() == 1 { &["1"] } else { &spec.choices()[1..] };
            others.iter().map(|&value| vec![(spec.name(), value)])
        });
        for options in choices.chain([Vec::new()]) {
            let modes = if rules.solo() == Solo::No { &[false][..] } else { &[false, true] };
            variants.extend(modes.iter().map(|&solo| Variant { rules, options: options.clone(), solo }));
        }
    }
    variants
}

impl Variant {
    /// Says which game this is, which a failing test then shows.
    fn announce(&self, seed: u64) {
        println!("{} {:?}, solo: {}, seed {seed}", self.rules.name(), self.options, self.solo);
    }

    /// Plays at random to the end. `check` sees each position that waits for a turn.
    fn play_out(&self, seed: u64, mut check: impl FnMut(&Position, &mut Luck)) -> Position {
        self.announce(seed);
        let mut position = Position::new(self.rules, &self.options, self.solo).unwrap();
        let mut luck = Luck::new(seed);
        loop {
            position.roll(&mut luck);
            if position.outcome().is_some() {
                return position;
            }
            check(&position, &mut luck);
            position.play(&luck.turn(&position)).unwrap();
        }
    }

    fn invitation(&self, seed: u64, dice: Option<DiceKind>) -> Invitation {
        let mut invitation = Invitation::new(self.rules, seed.to_be_bytes());
        invitation.options = self.options.iter().map(|&(name, value)| (name.into(), value.into())).collect();
        invitation.mode = if self.solo { Mode::Solo } else { Mode::TwoPlayer };
        invitation.dice = dice;
        invitation
    }
}

#[test]
fn sides_alternate_until_an_end_after_which_nothing_is_legal() {
    for variant in variants() {
        for seed in 0..3 {
            let mut last = variant.play_out(seed, |position, _| {
                let side = Side::BOTH[if variant.solo { 0 } else { position.turns() % 2 }];
                assert_eq!(position.phase(), Phase::Turn(side));
            });
            let for_score = variant.solo && variant.rules.solo() == Solo::ForScore;
            assert_eq!(last.outcome() == Some(Outcome::Finished), for_score);
            assert_eq!(last.orders(), []);
            assert!(last.play("resign").unwrap_err().to_string().starts_with("The game is over: "));
            last.roll(&mut |_| panic!("no chance follows the end"));
        }
    }
}

#[test]
fn every_listed_order_is_listed_once_is_accepted_and_reads_back() {
    for variant in variants() {
        variant.play_out(10, |position, luck| {
            let orders = position.orders();
            assert!(!orders.is_empty() && orders.is_sorted_by(|a, b| a < b), "{orders:?}");
            // A long list is sampled, at a new offset each turn.
            let stride = orders.len().div_ceil(60);
            for order in orders.iter().skip(luck.below(stride as u32) as usize).step_by(stride) {
                let text = order.to_string();
                assert_eq!(text.parse(), Ok(*order));
                assert_eq!(Turn::typed(&text), Ok(Turn::from(*order)));
                let typed = text.replace('-', " \u{2013} ").replace('x', " \u{d7} ").to_lowercase();
                assert_eq!(position.resolve(&typed), Ok(text));
            }
        });
    }
}

#[test]
fn any_other_order_is_refused_with_a_reason_and_changes_nothing() {
    for variant in variants() {
        variant.play_out(20, |position, luck| {
            let (orders, mut tried) = (position.orders(), position.clone());
            for _ in 0..8 {
                let order = luck.near_miss(&orders);
                if orders.binary_search(&order).is_ok() {
                    continue;
                }
                let message = tried.play(&order.to_string()).unwrap_err().to_string();
                let reason = message.strip_prefix(&format!("{order}: ")).expect(&message);
                assert!(reason.len() > 15 && reason.ends_with('.'), "{message}");
                // What is typed may be understood, but only ever as a listed order.
                if let Ok(meant) = position.resolve(&order.to_string()) {
                    assert!(orders.contains(&meant.parse().unwrap()), "{order} was read as {meant}");
                }
            }
            assert_eq!((tried.turns(), tried.scene()), (position.turns(), position.scene()));
        });
    }
}

/// Sealed dice rest on this: a game with no `join` entry must not roll before both seats are taken.
#[test]
fn dice_come_when_the_game_says_that_they_do() {
    let can_roll_next = |position: &Position| {
        position.orders().iter().any(|order| {
            let mut next = position.clone();
            next.play(&order.to_string()).unwrap();
            next.phase() == Phase::Dice
        })
    };
    let key = SecretKey::from_bytes([1; 32]);
    for variant in variants().into_iter().filter(|variant| !variant.solo) {
        let start = Position::new(variant.rules, &variant.options, false).unwrap();
        let is_early = start.phase() == Phase::Dice || can_roll_next(&start);
        let invitation = Match::start(&variant.invitation(0, None), &key, [0; 16]).unwrap();
        assert_eq!(invitation.view(None).awaits().unwrap().0 == Awaits::Join, is_early);

        // Armies that wander at random may not meet in the first game.
        let has_dice = (30..40).any(|seed| {
            let mut met_dice = is_early;
            variant.play_out(seed, |position, _| met_dice = met_dice || can_roll_next(position));
            met_dice
        });
        assert_eq!(invitation.view(None).state()["dice"], if has_dice { "sealed" } else { "none" });
    }
}

fn assert_replays(game: &Match) {
    let (readable, packed) = (game.log().to_string(), game.packed());
    let (state, scene) = (game.view(None).state(), game.view(None).scene());
    for text in [&readable, &packed] {
        let copy = Match::verify(text).unwrap_or_else(|error| panic!("{error}\n{readable}"));
        assert_eq!((&copy.log().to_string(), &copy.packed()), (&readable, &packed));
        assert_eq!(copy.view(None).state(), state);
        assert_eq!(copy.view(None).scene(), scene);
    }
}

fn signed_games_replay(dice: DiceKind) {
    let keys = [1, 2].map(|byte| SecretKey::from_bytes([byte; 32]));
    for (seed, variant) in (40..).zip(variants()) {
        if variant.solo && dice == DiceKind::Sealed {
            continue;
        }
        variant.announce(seed);
        let mut luck = Luck::new(seed);
        let mut game = Match::start(&variant.invitation(seed, Some(dice)), &keys[0], [3; 16]).unwrap();
        while let Some((awaits, side)) = game.view(None).awaits() {
            let (key, entries) = (&keys[side.index()], game.log().entries().len());
            if entries < 4 || entries.is_power_of_two() {
                assert_replays(&game);
            }
            let seen = game.view(Some(key));
            let entry = match awaits {
                Awaits::Join => "join".to_owned(),
                _ if seen.position().outcome().is_some() => "reveal".to_owned(),
                _ => luck.turn(seen.position()),
            };
            game = game.play(key, &entry, [4; 16]).unwrap();
        }
        assert!(game.view(None).position().outcome().is_some());
        assert_replays(&game);
    }
}

#[test]
fn a_log_with_open_dice_replays_to_the_same_state_in_both_spellings() {
    signed_games_replay(DiceKind::Open);
}

#[test]
fn a_log_with_sealed_dice_replays_to_the_same_state_in_both_spellings() {
    signed_games_replay(DiceKind::Sealed);
}

/// A game that never ends by itself, and asks for dice after every turn.
#[derive(Clone)]
struct Endless {
    steps: usize,
}

impl Game for Endless {
    fn phase(&self) -> Phase {
        [Phase::Turn(Side::First), Phase::Dice, Phase::Turn(Side::Second), Phase::Dice][self.steps % 4]
    }

    fn orders(&self, list: &mut Orders) {
        list.add_word("pass");
    }

    fn play(&mut self, _: &Order, _: &mut Story) {
        self.steps += 1;
    }

    fn roll(&mut self, _: &mut dyn Dice, _: &mut Story) {
        self.steps += 1;
    }

    fn explain(&self, _: &Order) -> String {
        "all that you can do is pass".to_owned()
    }

    fn scene(&self) -> Scene {
        Scene::new(Layout::Grid { rows: 1, columns: 1 }, &[])
    }

    fn ending(&self) -> String {
        unreachable!("the game never ends")
    }

    fn advantage(&self) -> i32 {
        0
    }
}

#[test]
fn the_4000th_turn_draws_any_game_that_it_does_not_end() {
    static ENDLESS: Rules =
        Rules::new("endless", "Endless", ["odd", "even"], |_| Box::new(Endless { steps: 0 }));
    let mut position = Position::new(&ENDLESS, &[], false).unwrap();
    for _ in 1..4000 {
        position.play("pass").unwrap();
        position.roll(&mut Luck::new(0));
    }
    let mut resigned = position.clone();
    resigned.play("resign").unwrap();
    position.play("pass").unwrap();
    assert_eq!(
        [position.outcome(), resigned.outcome()],
        [Some(Outcome::Draw), Some(Outcome::Won(Side::First))]
    );
}
