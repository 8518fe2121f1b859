//! Where a game stands for each player, which an open game and the list must say alike.

use pbm::game::Side;
use pbm::games::{ASTROLOGIC, DRAUGHTAGONS, WINDMILLS};
use pbm::player::{
    Ending, GameSummary, Group, MoveSource, News, OpenGame, Stage, State, Status, Step, Thinking, Unsent,
};
use pollster::block_on;

use crate::common::games::{invitation, key};
use crate::common::person::*;

impl Person {
    fn listed(&self, text: &str) -> GameSummary {
        let id = pasted(text).game.log().id();
        block_on(self.player.list()).unwrap().games.into_iter().find(|game| game.id == id).unwrap()
    }

    fn reloaded(&self, text: &str) -> OpenGame {
        self.open(&self.newest(text)).unwrap()
    }

    /// The status of the stored game, as it is after a reload.
    #[track_caller]
    fn status(&self, text: &str) -> Status {
        let status = self.reloaded(text).status().clone();
        assert_eq!(status, self.listed(text).status);
        status
    }

    /// Hands the game's message over.
    fn send(&self, answer: Answer) -> String {
        block_on(self.player.note_sent(&answer.unwrap())).unwrap().message().to_string()
    }

    fn change_to(&self, text: &str, turn: &str) -> Answer {
        block_on(self.player.take_back(&pasted(text), &MoveSource::Typed(turn.to_owned())))
    }

    fn rematch(&self, text: &str) -> Answer {
        block_on(self.player.rematch(&pasted(text), Thinking::default()))
    }
}

fn news(status: &Status) -> Vec<&'static str> {
    status.news.iter().map(News::kind).collect()
}

#[test]
fn a_turn_is_unsent_until_it_is_handed_over() {
    let (ann, _, log) = opened_draughtagons();
    let moved = sent(ann.play(&log, "K7-K6"));
    let status = ann.status(&log);
    assert_eq!((status.state, status.steps), (State::Unsent(Unsent::Turn), vec![Step::Send, Step::Amend]));
    assert_eq!(ann.listed(&log).stage, Stage::TheirTurn);

    assert_eq!(ann.send(Ok(ann.reloaded(&log))), moved);
    ann.play(&log, "K7-K6").unwrap();
    let status = ann.status(&log);
    assert_eq!((status.state, status.steps), (State::TheirTurn, vec![Step::OpenReply, Step::SendAgain]));

    ann.promise(&moved, "A5-A6,J7-J6").unwrap();
    let status = ann.status(&log);
    assert_eq!((status.state, status.steps), (State::Unsent(Unsent::Lines), vec![Step::Send]));
}

#[test]
fn what_is_unsent_comes_first_and_a_reply_shows_that_it_was_sent() {
    let (ann, bob, log) = opened_draughtagons();
    ann.start(&invitation(&WINDMILLS, 2)).unwrap();
    let moved = sent(ann.play(&log, "K7-K6"));
    let mut listing = block_on(ann.player.list()).unwrap();
    listing.sort_by_group();
    let groups: Vec<Group> = listing.games.iter().map(|game| game.status.group()).collect();
    assert_eq!(groups, [Group::Unsent, Group::Yours]);

    ann.open(&sent(bob.play(&moved, "A5-A6"))).unwrap();
    assert_eq!(ann.status(&log).steps, [Step::Move]);
}

#[test]
fn a_resignation_and_a_request_can_be_sent_after_a_reload() {
    let (ann, bob, log) = opened_draughtagons();
    let moved = ann.send(ann.play(&log, "K7-K6"));
    let request = sent(ann.change_to(&moved, "J7-J6"));
    assert_eq!(ann.status(&log).state, State::Unsent(Unsent::Request));
    assert_eq!(ann.send(Ok(ann.reloaded(&log))), request);
    assert_eq!(ann.status(&log).state.kind(), "takeback-asked");
    assert_eq!(ann.reloaded(&log).message().to_string(), request);

    let resigned = sent(bob.resign(&log));
    let status = bob.status(&log);
    assert_eq!((status.state, status.ending), (State::Unsent(Unsent::Resignation), Some(Ending::Lost)));
    assert_eq!(bob.send(Ok(bob.reloaded(&log))), resigned);
    assert_eq!(bob.status(&log).state, State::Over);
}

#[test]
fn taking_back_an_unsent_turn_amends_it() {
    let (ann, bob) = (Person::with_key(1), Person::with_key(2));
    let moved = sent(ann.play(&sent(ann.start(&invitation(&DRAUGHTAGONS, 1))), "G7-F6"));
    assert_eq!(ann.reloaded(&moved).before_my_last_turn().unwrap().position().turns(), 0);
    let amended = ann.send(ann.change_to(&moved, "K7-K6"));
    assert!(amended.contains("K7-K6") && !amended.contains("rider"));
    assert_eq!(bob.open(&amended).unwrap().status().state, State::Invited);
}

#[test]
fn a_turn_from_a_backup_may_have_been_sent_and_is_not_amended() {
    let (ann, _, log) = opened_draughtagons();
    ann.play(&log, "K7-K6").unwrap();
    let backup = block_on(ann.player.backup()).unwrap();
    ann.send(Ok(ann.reloaded(&log)));
    let new_machine = Person::new();
    for person in [&ann, &new_machine] {
        block_on(person.player.restore(backup.as_bytes())).unwrap();
    }
    assert_eq!(ann.status(&log).state, State::TheirTurn);
    let status = new_machine.status(&log);
    assert_eq!(status.steps, [Step::Send]);
    assert!(status.sentence().unwrap().contains("when your backup was made"));
}

#[test]
fn an_invitation_is_listed_and_can_be_declined() {
    let ann = Person::with_key(1);
    let early = sent(ann.start(&invitation(&DRAUGHTAGONS, 1)));
    assert_eq!(ann.status(&early).steps, [Step::Move]);
    let bob = Person::new();
    bob.open(&early).unwrap();
    assert_eq!(bob.status(&early).state, State::InvitedEarly);

    let moved = ann.send(ann.play(&early, "G7-F6"));
    assert_eq!(ann.status(&early).state, State::Unanswered);
    bob.open(&moved).unwrap();
    let status = bob.status(&early);
    assert_eq!((status.state, status.steps), (State::Invited, vec![Step::Move, Step::Decline]));
    bob.forget(&moved).unwrap();
    assert!(block_on(bob.player.list()).unwrap().games.is_empty());
}

#[test]
fn a_watched_game_follows_a_later_message() {
    let (ann, _, log) = opened_draughtagons();
    let watcher = Person::with_key(3);
    watcher.import(&[&log]);
    watcher.open(&sent(ann.play(&log, "K7-K6"))).unwrap();
    assert_eq!((watcher.status(&log).group(), watcher.listed(&log).turns), (Group::Watching, 3));
    assert_eq!(watcher.open(&log).unwrap().status().state, State::Superseded);
}

#[test]
fn a_draw_is_offered_and_declined() {
    let (ann, bob, log) = opened_draughtagons();
    let offer = ann.send(ann.play(&log, "K7-K6+offer"));
    assert_eq!(news(&ann.status(&log)), ["draw-offer-stands"]);
    assert_eq!(bob.open(&offer).unwrap().status().steps, [Step::Move, Step::AcceptDraw]);
    let reply = bob.send(bob.play(&offer, "A5-A6"));
    assert!(bob.status(&log).news.is_empty());
    assert_eq!(ann.open(&reply).unwrap().status().label(), "your turn, draw declined");
    ann.play(&reply, "J7-J6").unwrap();
    assert!(ann.status(&log).news.is_empty());
}

/// Ann has played K7-K6, and has asked for J7-J6. Bob has seen both.
fn asked() -> (Person, Person, String, String) {
    let (ann, bob, log) = opened_draughtagons();
    let old = ann.send(ann.play(&log, "K7-K6"));
    let request = ann.send(ann.change_to(&old, "J7-J6"));
    bob.open(&old).unwrap();
    assert_eq!(bob.open(&request).unwrap().status().steps, [Step::Agree, Step::Refuse]);
    assert_eq!(bob.status(&old).state.kind(), "takeback-to-decide");
    (ann, bob, old, request)
}

#[test]
fn the_asker_is_told_of_a_refusal() {
    let (ann, bob, old, request) = asked();
    block_on(bob.player.refuse_takeback(&pasted(&request))).unwrap();
    assert_eq!(bob.status(&old).state, State::YourTurn);
    let reply = sent(bob.play(&old, "A5-A6"));
    ann.open(&reply).unwrap();
    let status = ann.status(&old);
    assert_eq!((news(&status), status.steps), (vec!["takeback-refused"], vec![Step::Move]));
    ann.play(&reply, "I7-I6").unwrap();
    assert!(ann.status(&old).news.is_empty());
}

#[test]
fn the_asker_is_told_of_a_consent() {
    let (ann, bob, old, request) = asked();
    let agreed = sent(bob.agree(&request));
    assert_eq!(bob.status(&old).steps, [Step::Move]);
    ann.open(&sent(bob.play(&agreed, "A5-A6"))).unwrap();
    let told = ann.status(&old).news[0].to_string();
    assert_eq!(told, "Your friend has agreed to take back turn 3: J7-J6 in place of K7-K6.");
}

#[test]
fn to_refuse_after_answering_is_to_send_the_answer_again() {
    let (ann, bob, log) = opened_draughtagons();
    let reply = bob.send(bob.play(&ann.send(ann.play(&log, "K7-K6")), "A5-A6"));
    ann.open(&reply).unwrap();
    let request = ann.send(ann.change_to(&reply, "J7-J6"));
    assert_eq!(news(&ann.status(&log)), ["takeback-open"]);
    bob.open(&request).unwrap();
    block_on(bob.player.refuse_takeback(&pasted(&request))).unwrap();
    assert_eq!(bob.status(&log).state, State::Unsent(Unsent::Refusal));
    assert_eq!(stripped(&bob.send(Ok(bob.reloaded(&log)))), reply);
    assert_eq!(bob.status(&log).state, State::TheirTurn);
}

fn finished() -> (Person, Person, String) {
    let (ann, bob, log) = opened_draughtagons();
    let end = ann.send(ann.resign(&log));
    bob.open(&end).unwrap();
    (ann, bob, end)
}

#[test]
fn a_game_has_one_rematch_whoever_asks_and_however_often() {
    let (ann, bob, end) = finished();
    let rematch = ann.send(ann.rematch(&end));
    assert_eq!(sent(ann.rematch(&end)), rematch);
    let invited = bob.open(&rematch).unwrap();
    assert_eq!(invited.status().label(), "you are invited, a rematch");
    assert_eq!(sent(bob.rematch(&end)), rematch);

    let second_end = sent(ann.resign(&sent(bob.play(&rematch, "G7-F6"))));
    assert_ne!(pasted(&sent(ann.rematch(&end))).game.log().id(), pasted(&second_end).game.log().id());
}

#[test]
fn of_two_rematches_that_cross_both_players_keep_the_same() {
    let (ann, bob, end) = finished();
    let anns = ann.send(ann.rematch(&end));
    let bobs = bob.send(bob.play(&sent(bob.rematch(&end)), "G7-F6"));
    ann.open(&bobs).unwrap();
    bob.open(&anns).unwrap();
    for person in [&ann, &bob] {
        let status = person.status(&anns);
        assert_eq!(status.state, State::CrossedRematch);
        assert_eq!(status.steps[0], Step::Open(pasted(&bobs).game.log().id()));
    }
    assert_eq!((ann.status(&bobs).state, bob.status(&bobs).state), (State::Invited, State::Unanswered));
}

#[test]
fn only_the_side_that_can_start_a_rematch_is_offered_one() {
    let (ann, bob) = (Person::with_key(1), Person::with_key(2));
    let joined = sent(bob.play(&sent(ann.start(&invitation(&ASTROLOGIC, 1))), "join"));
    let end = ann.send(ann.resign(&joined));
    bob.open(&end).unwrap();
    assert_eq!([&ann, &bob].map(|person| person.status(&end).offers(&Step::Rematch)), [false, true]);
    assert_eq!(refusal(ann.rematch(&end)), "not-your-turn");
    assert_eq!(bob.rematch(&end).unwrap().side(), Some(Side::First));
}

#[test]
fn a_game_that_is_put_away_still_counts_among_all() {
    let (ann, _, end) = finished();
    let before = block_on(ann.player.list()).unwrap().standings();
    assert_eq!(before[0].0, key(2).public());
    for _ in 0..2 {
        ann.open(&end).unwrap();
        ann.forget(&end).unwrap();
    }
    let all = block_on(ann.player.list_all()).unwrap();
    assert_eq!((all.standings(), all.games.len(), all.games[0].is_put_away), (before, 1, true));
    assert!(block_on(ann.player.list()).unwrap().games.is_empty());
}
