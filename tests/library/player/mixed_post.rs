//! Two honest players mix moves, lines, amends and take-backs, through a post that loses, repeats and crosses their
//! messages and strips them of riders.

use std::collections::BTreeMap;

use base64::Engine;
use pbm::game::Rules;
use pbm::games::{ASTROLOGIC, DRAUGHTAGONS, WINDMILLS};
use pbm::log::DiceKind;
use pbm::player::{Notice, OpenGame, PlayerError};
use pbm::referee::{Awaits, Match, View};

use crate::common::cheats::{CREATOR_LINK, GUEST_LINK};
use crate::common::games::{Chooser, fields, invitation, key, seal};
use crate::common::person::*;

const STEPS: usize = 60;

struct Post {
    people: [Person; 2],
    /// All that has been sent to each of them. Any of it may arrive at any time, or never.
    letters: [Vec<String>; 2],
    /// Any log of the game.
    game: String,
    chooser: Chooser,
    /// The link that each entry reveals, by its index.
    links: BTreeMap<usize, Vec<u8>>,
    /// Whether a log has arrived without the take-back that explains its branch. That looks like a fork to anyone.
    has_stripped_a_takeback: bool,
    /// What has been done, for the message of a failure.
    story: Vec<String>,
}

fn entry_for(view: &View, chooser: &mut Chooser) -> Option<String> {
    Some(match view.awaits()?.0 {
        Awaits::Join => "join".to_owned(),
        Awaits::Reveal => "reveal".to_owned(),
        Awaits::Turn => chooser.turn(view.position()),
    })
}

/// The links to come, found by playing on with both keys. They do not depend on the moves.
fn links_after(log: &str) -> BTreeMap<usize, Vec<u8>> {
    let mut game = Match::verify(log).unwrap();
    let mut chooser = Chooser::new(0);
    let mut links = BTreeMap::new();
    while game.view(None).awaits().is_some() && links.len() < STEPS {
        let is_next = |number: &u8| game.draft(&key(*number), "resign").is_ok();
        let Some(number) = [1, 2].into_iter().find(is_next) else { break };
        let entry = entry_for(&game.view(Some(&key(number))), &mut chooser).unwrap();
        let index = game.log().entries().len();
        game = game.play(&key(number), &entry, [0; 16]).unwrap();
        let place = if number == 1 { CREATOR_LINK } else { GUEST_LINK };
        links.insert(index, seal(&game.log().to_string())[place..][..16].to_vec());
    }
    links
}

impl Post {
    /// A game in which both have taken their seats.
    fn open(rules: &'static Rules, dice: Option<DiceKind>, seed: u64) -> Self {
        let mut terms = invitation(rules, seed);
        terms.dice = dice;
        let mut chooser = Chooser::new(seed);
        let people = [Person::with_key(1), Person::with_key(2)];
        let mut game = sent(people[0].start(&terms));
        for person in people.iter().cycle().take(4) {
            let opened = person.open(&game).unwrap();
            if opened.due().is_some() {
                game = sent(person.play(&game, &entry_for(&opened.view(), &mut chooser).unwrap()));
            }
        }
        let links = if dice == Some(DiceKind::Sealed) { links_after(&game) } else { BTreeMap::new() };
        let letters = [vec![game.clone()], vec![game.clone()]];
        Self { people, letters, game, chooser, links, has_stripped_a_takeback: false, story: Vec::new() }
    }

    fn one_in(&mut self, count: usize) -> bool {
        self.chooser.below(count) == 0
    }

    fn stored(&mut self, who: usize) -> OpenGame {
        self.people[who].open(&self.people[who].newest(&self.game)).unwrap()
    }

    /// Notes what happened, and checks it for accusations and for secrets.
    fn witness(&mut self, who: usize, deed: &str, answer: Answer) -> Option<OpenGame> {
        let entries = |opened: &OpenGame| opened.game().log().entries().join(",");
        self.story.push(format!("{who} {deed}: {:?}", answer.as_ref().map(entries)));
        let notices = answer.iter().flat_map(|opened| opened.notices());
        let obstacles = notices.clone().filter_map(|notice| match notice {
            Notice::CannotBePlayed(error) => Some(error),
            _ => None,
        });
        let is_fork = |error: &PlayerError| matches!(error, PlayerError::Fork { .. });
        let has_fork = obstacles.chain(answer.as_ref().err()).any(is_fork);
        self.check(!has_fork || self.has_stripped_a_takeback, "a fork was reported");
        self.check(
            !notices.clone().any(|notice| *notice == Notice::SignedElsewhere),
            "an own turn was unknown",
        );
        if let Ok(opened) = &answer {
            self.check_for_links(opened);
        }
        answer.ok()
    }

    fn check_for_links(&self, opened: &OpenGame) {
        let game = opened.game();
        let shown = format!("{game} {} {opened:?} {:?}", opened.view().state(), opened.notices());
        let text = game.log().to_string();
        let sealed = base64::engine::general_purpose::STANDARD_NO_PAD.decode(fields(&text)[4]).unwrap();
        for (_, link) in self.links.range(game.log().entries().len()..) {
            let is_sealed = sealed.windows(link.len()).any(|bytes| bytes == link);
            self.check(!is_sealed && !shown.contains(&hex::encode(link)), "a link came out early");
        }
    }

    #[track_caller]
    fn check(&self, holds: bool, otherwise: &str) {
        assert!(holds, "{otherwise}, in {}\n{}", &self.game[..40], self.story.join("\n"));
    }

    fn send(&mut self, who: usize, opened: Option<OpenGame>) {
        self.letters[1 - who].extend(opened.map(|opened| opened.game().to_string()));
    }

    fn deliver(&mut self, who: usize, strips: bool) {
        let count = self.letters[who].len();
        let index = if self.one_in(3) { self.chooser.below(count) } else { count - 1 };
        let mut letter = self.letters[who][index].clone();
        if strips && self.one_in(4) {
            self.has_stripped_a_takeback |= letter.contains("+rider/a");
            letter = stripped(&letter);
        }
        let answer = self.people[who].open(&letter);
        let opened =
            self.witness(who, &format!("gets letter {index} of {} characters", letter.len()), answer);
        self.send(who, opened.filter(OpenGame::must_send));
    }

    /// A legal line of one to four answers.
    fn line_after(&mut self, game: &Match) -> Option<String> {
        let mut trial = game.view(None).trial();
        let mut turns = Vec::new();
        for _ in 0..2 * (1 + self.chooser.below(4)) {
            turns.push(entry_for(&trial.view(), &mut self.chooser)?);
            trial.play(&turns[turns.len() - 1]).ok()?;
        }
        Some(turns.join(","))
    }

    fn take_turn(&mut self, who: usize) {
        let before = self.stored(who);
        if before.due().is_none() {
            return;
        }
        let text = before.game().to_string();
        let expected = before.game().lines().first().map(|line| line[0].to_string());
        let turn =
            expected.filter(|_| !self.one_in(3)).or(entry_for(&before.view(), &mut self.chooser)).unwrap();
        let mut played = self.witness(who, &format!("plays {turn}"), self.people[who].play(&text, &turn));
        self.check(played.is_some(), "a turn that was due was refused");
        if self.one_in(4) {
            let turn = entry_for(&before.view(), &mut self.chooser).unwrap();
            played = self
                .witness(who, &format!("amends to {turn}"), self.people[who].amend(&text, &turn))
                .or(played);
        }
        let game = played.as_ref().unwrap().game().clone();
        if let Some(line) = self.line_after(&game).filter(|_| self.one_in(2)) {
            let promised = self.people[who].promise(&game.to_string(), &line);
            played = self.witness(who, &format!("promises {line}"), promised).or(played);
        }
        self.send(who, played);
    }

    fn ask(&mut self, who: usize) {
        let stored = self.stored(who);
        let Ok(before) = stored.before_my_last_turn() else { return };
        let Some(turn) = entry_for(&before, &mut self.chooser) else { return };
        let asked = self.people[who].take_back(&stored.game().to_string(), &turn);
        let request = self.witness(who, &format!("asks for {turn}"), asked);
        self.send(who, request);
    }

    fn agree(&mut self, who: usize) {
        let Some(takeback) = self.stored(who).takeback().filter(|takeback| takeback.may_agree) else {
            return;
        };
        let agreed = self.witness(who, "agrees", self.people[who].agree(&takeback.request.to_string()));
        self.check(agreed.is_some(), "a consent that was offered was refused");
        self.send(who, agreed);
    }

    fn step(&mut self, strips: bool) {
        let who = self.chooser.below(2);
        match self.chooser.below(10) {
            0..4 => self.deliver(who, strips),
            4..7 => self.take_turn(who),
            7 => self.ask(who),
            _ => self.agree(who),
        }
    }

    /// The stored log, and beside it this player's request if that is still open.
    fn newest_message(&mut self, who: usize) -> String {
        let stored = self.stored(who);
        let request = stored.takeback().filter(|takeback| takeback.is_mine);
        format!(
            "{}\n{}",
            stored.game(),
            request.map(|takeback| takeback.request.to_string()).unwrap_or_default()
        )
    }

    /// Each sends their newest again, and the two messages cross.
    fn check_one_game(&mut self) {
        let newest = [0, 1].map(|who| self.newest_message(who));
        for who in [0, 1] {
            self.witness(who, "gets the other's newest", self.people[who].open(&newest[1 - who]));
        }
        let [anns, bobs] = [0, 1].map(|who| stripped(&self.people[who].newest(&self.game)));
        self.check(anns == bobs, "they have two games");
    }

    /// Someone who reads all that was sent finds no one at fault.
    fn check_no_one_is_named(&self) {
        let letters: Vec<&str> = self.letters.iter().flatten().map(String::as_str).collect();
        for conflict in Person::new().import(&letters).conflicts {
            let is_accusation = matches!(&conflict.error, PlayerError::Fork { .. });
            self.check(!is_accusation, &format!("a spectator is told: {}", conflict.error));
        }
    }
}

/// `PBM_SEEDS` asks for a longer run.
fn mix(rules: &'static Rules, dice: Option<DiceKind>) {
    let seeds = std::env::var("PBM_SEEDS").map_or(40, |count| count.parse().unwrap());
    let mut story = String::new();
    for seed in 0..seeds {
        let mut post = Post::open(rules, dice, seed);
        for _ in 0..STEPS {
            post.step(seed % 2 == 0);
        }
        post.check_one_game();
        post.check_no_one_is_named();
        story += &post.story.join("\n");
    }
    let succeeded = |deed: &str| story.lines().any(|line| line.contains(deed) && line.contains(": Ok("));
    assert!(["plays", "amends", "asks", "agrees"].into_iter().all(succeeded));
    assert_eq!(succeeded("promises"), dice != Some(DiceKind::Sealed));
}

#[test]
fn with_no_dice() {
    mix(&DRAUGHTAGONS, None);
}

#[test]
fn with_open_dice() {
    mix(&WINDMILLS, Some(DiceKind::Open));
}

#[test]
fn with_sealed_dice() {
    mix(&WINDMILLS, Some(DiceKind::Sealed));
}

#[test]
fn with_sealed_dice_and_a_random_start() {
    mix(&ASTROLOGIC, Some(DiceKind::Sealed));
}
