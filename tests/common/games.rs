use pbm::game::{Phase, Position, Rules, Side};
use pbm::log::{Mode, SecretKey};
use pbm::referee::{Awaits, Invitation, Match};
use rand_chacha::ChaCha20Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

/// The creator's key is `key(1)` and the guest's is `key(2)`.
pub fn key(number: u8) -> SecretKey {
    SecretKey::from_bytes([number; 32])
}

pub struct Chooser(ChaCha20Rng);

impl Chooser {
    pub fn new(seed: u64) -> Self {
        Self(ChaCha20Rng::seed_from_u64(seed))
    }

    pub fn below(&mut self, bound: usize) -> usize {
        (self.0.next_u64() % bound as u64) as usize
    }

    /// A random legal turn. Where a turn takes several orders, it has at most two.
    pub fn turn(&mut self, position: &Position) -> String {
        let orders = position.orders();
        assert!(matches!(position.phase(), Phase::Turn(_)));
        let (first, second) = (orders[self.below(orders.len())], orders[self.below(orders.len())]);
        let both = format!("{first}+{second}");
        if position.clone().play(&both).is_ok() { both } else { first.to_string() }
    }
}

pub fn invitation(rules: &'static Rules, seed: u64) -> Invitation {
    Invitation::new(rules, seed.to_be_bytes())
}

pub fn start(invitation: &Invitation) -> Match {
    Match::start(invitation, &key(1), [11; 16]).unwrap()
}

/// The key that makes the next entry, unless the log is complete.
pub fn next_key(game: &Match, invitation: &Invitation) -> Option<SecretKey> {
    let (_, side): (Awaits, Side) = game.view(None).awaits()?;
    Some(key(if invitation.mode == Mode::TwoPlayer && side != invitation.side { 2 } else { 1 }))
}

/// Every log of a game, from the invitation on, until it ends or has this many entries.
pub fn played(
    invitation: &Invitation,
    entries: usize,
    mut turn: impl FnMut(&Position) -> String,
) -> Vec<Match> {
    let mut logs = vec![start(invitation)];
    while let Some(key) = next_key(&logs[logs.len() - 1], invitation).filter(|_| logs.len() <= entries) {
        let game = &logs[logs.len() - 1];
        let view = game.view(Some(&key));
        let entry = match view.awaits().unwrap().0 {
            Awaits::Join => "join".to_owned(),
            Awaits::Reveal => "reveal".to_owned(),
            Awaits::Turn => turn(view.position()),
        };
        logs.push(game.play(&key, &entry, [22; 16]).unwrap());
    }
    logs
}

pub fn random_logs(rules: &'static Rules, seed: u64, entries: usize) -> Vec<Match> {
    let mut chooser = Chooser::new(seed);
    played(&invitation(rules, seed), entries, |position| chooser.turn(position))
}

/// Every log of a game with just these turns.
pub fn scripted(invitation: &Invitation, turns: &[&str]) -> Vec<Match> {
    let joins = start(invitation).view(None).awaits().unwrap().0 == Awaits::Join;
    let mut script = turns.iter();
    played(invitation, turns.len() + usize::from(joins), |_| script.next().unwrap().to_string())
}

pub fn bots_turn(position: &Position) -> String {
    pbm::bot::choose(position, position.turns() as u64, |nodes| nodes >= 100).unwrap().to_string()
}

/// The fields of a log: version, game, seed, entries, and the seal without `,end`.
pub fn fields(log: &str) -> [&str; 5] {
    log.strip_suffix(",end").unwrap().splitn(5, '/').collect::<Vec<_>>().try_into().unwrap()
}

pub fn with_field(log: &str, index: usize, text: &str) -> String {
    let mut fields = fields(log);
    fields[index] = text;
    fields.join("/") + ",end"
}

pub fn seal(log: &str) -> Vec<u8> {
    base64::Engine::decode(&base64::engine::general_purpose::STANDARD_NO_PAD, fields(log)[4]).unwrap()
}

pub fn with_seal(log: &str, edit: impl FnOnce(&mut Vec<u8>)) -> String {
    let mut bytes = seal(log);
    edit(&mut bytes);
    with_field(log, 4, &base64::Engine::encode(&base64::engine::general_purpose::STANDARD_NO_PAD, bytes))
}
