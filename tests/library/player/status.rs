//! Where a game stands for each player, which an open game and the list must say alike.

use pbm::game::Side;
use pbm::games::{ASTROLOGIC, DRAUGHTAGONS, WINDMILLS};
use pbm::player::{
    Blame, Ending, GameSummary, Group, MoveSource, News, OpenGame, Stage, State, Status, Step, Thinking,
    Unsent,
};
use pbm::transport::Collection;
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

    fn open_current(&self, text: &str) -> OpenGame {
        block_on(self.player.open_current(&pasted(text))).unwrap()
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
    let backup = block_on(ann.player.backup()).unwrap().text;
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
    let told = ann.status(&old).news[0].sentence(|key| key.to_string());
    assert_eq!(told, "Your friend has agreed to take back turn 3, so your new move counts.");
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
    let before = block_on(ann.player.list()).unwrap().standings_rows();
    assert_eq!(before[0].key, key(2).public());
    for _ in 0..2 {
        ann.open(&end).unwrap();
        ann.forget(&end).unwrap();
    }
    let all = block_on(ann.player.list_all()).unwrap();
    assert_eq!((all.standings_rows(), all.games.len(), all.games[0].is_put_away), (before, 1, true));
    assert!(block_on(ann.player.list()).unwrap().games.is_empty());
}

#[test]
fn an_asker_who_had_the_answer_already_is_told_of_a_refusal_too() {
    let (ann, bob, log) = opened_draughtagons();
    let reply = bob.send(bob.play(&ann.send(ann.play(&log, "K7-K6")), "A5-A6"));
    let request = ann.send(ann.change_to(&reply, "J7-J6"));
    ann.open(&reply).unwrap();
    assert_eq!(news(&ann.status(&log)), ["takeback-open"]);

    bob.open(&request).unwrap();
    let refusal = bob.send(block_on(bob.player.refuse_takeback(&pasted(&request))));
    assert_eq!(without_choices(&refusal), format!("{reply}+rider/refuse/3,fin"));
    assert!(refusal.contains("+rider/play/1,3,stays,"));
    ann.open(&refusal).unwrap();
    let status = ann.status(&log);
    assert_eq!((news(&status), status.steps), (vec!["takeback-refused"], vec![Step::Move]));
    assert!(!sent(ann.play(&refusal, "I7-I6")).contains("rider/refuse"));
}

/// Ann's invitation has been answered by Bob and then by Cy, whose answers follow. Ann has seen both.
fn answered_twice(rules: &'static pbm::game::Rules, turns: [&str; 3]) -> ([Person; 3], [String; 2]) {
    let [ann, bob, cy] = [1, 2, 3].map(Person::with_key);
    let open = ann.send(ann.play(&sent(ann.start(&invitation(rules, 1))), turns[0]));
    let answers = [bob.send(bob.play(&open, turns[1])), cy.send(cy.play(&open, turns[2]))];
    ann.open(&answers[0]).unwrap();
    let current = ann.open_current(&answers[1]);
    assert_eq!((current.opponent(), notices(&current)), (Some(key(2).public()), vec!["another-answer"]));
    ([ann, bob, cy], answers)
}

#[test]
fn two_friends_who_answer_one_invitation_are_each_told_the_truth() {
    let games =
        [(&DRAUGHTAGONS, ["J7-I6", "B5-C6", "A5-A6"], "G7-F6"), (&WINDMILLS, ["A1", "E6", "A6"], "E1")];
    for (rules, turns, next) in games {
        let ([ann, bob, cy], [bobs, cys]) = answered_twice(rules, turns);
        assert_eq!(ann.status(&bobs).steps, [Step::Move, Step::InviteAgain(key(3).public())]);
        assert!(bob.open_current(&cys).side().is_some());
        assert_eq!(news(&bob.status(&bobs)), ["seat-contested"]);

        cy.resign(&cys).unwrap();
        let reply = ann.send(ann.play(&bobs, next));
        bob.open(&reply).unwrap();
        assert_eq!(bob.status(&bobs).label(), "your turn");
        assert_eq!(cy.open_current(&reply).status().state, State::SeatTaken);
        assert_eq!((cy.status(&cys).ending, cy.listed(&cys).outcome), (None, None));
        assert!(block_on(cy.player.list()).unwrap().standings_rows().is_empty());
    }
}

#[test]
fn a_new_game_for_the_second_friend_closes_her_first() {
    let ([ann, _, cy], [bobs, cys]) = answered_twice(&DRAUGHTAGONS, ["J7-I6", "B5-C6", "A5-A6"]);
    let started = sent(ann.rematch(&cys));
    assert_eq!(sent(ann.rematch(&cys)), started);
    assert_eq!(ann.status(&bobs).steps, [Step::Move]);

    cy.resign(&cys).unwrap();
    let invited = cy.open(&ann.send(ann.play(&started, "J7-I6"))).unwrap();
    assert_eq!((&invited.status().state, news(invited.status())), (&State::Invited, vec!["invited-again"]));
    assert_eq!((cy.status(&cys).state, cy.listed(&cys).outcome), (State::SeatTaken, None));
}

#[test]
fn a_fork_by_two_devices_is_left_in_one_step() {
    for (rules, turns) in [
        (&DRAUGHTAGONS, ["G7-F6", "E5xG7", "K7-K6", "J7-J6", "A5-A6", "I7-I6"]),
        (&WINDMILLS, ["A1", "E6", "A6", "A2", "E1", "C4"]),
    ] {
        let (laptop, bob, logs) = table(&invitation(rules, 1), &turns[..2]);
        laptop.send(laptop.play(&logs[2], turns[2]));
        let reply = sent(bob.play(&sent(Person::with_key(1).play(&logs[2], turns[3])), turns[4]));
        let shown = laptop.open_current(&reply);
        let told = shown.status().sentence().unwrap();
        assert!(told.contains("twice") && told.contains("has answered the move from the other device"));
        assert_eq!(
            (laptop.status(&reply).group(), &shown.status().steps),
            (Group::Yours, &vec![Step::Follow])
        );

        block_on(laptop.player.follow(&shown.delivery())).unwrap();
        assert_eq!(laptop.status(&reply).label(), "your turn");
        assert!(bob.open(&sent(laptop.play(&reply, turns[5]))).unwrap().notices().is_empty());
    }
}

#[test]
fn a_dispute_is_told_to_the_opponent_and_to_a_watcher() {
    let (ann, bob, log) = opened_draughtagons();
    let both = [sent(ann.play(&log, "K7-K6")), sent(Person::with_key(1).play(&log, "J7-J6"))];
    let watcher = Person::new();
    watcher.import(&[&both[0], &both[1]]);
    both.iter().for_each(|branch| drop(bob.open(branch)));
    for (person, expected) in [(&bob, Blame::Opponent), (&watcher, Blame::Side("white"))] {
        let status = person.status(&log);
        assert!(matches!(status.news[..], [News::Disputed { blame, .. }] if blame == expected), "{status:?}");
        assert!(status.label().ends_with("disputed"));
    }
}

#[test]
fn an_old_message_shows_a_game_that_was_put_away_at_its_newest() {
    let (ann, _, log) = opened_draughtagons();
    let moved = ann.send(ann.play(&log, "K7-K6"));
    ann.forget(&log).unwrap();
    let back = ann.open_current(&log);
    assert_eq!((back.game().to_string(), notices(&back)), (moved, vec!["brought-back"]));
    assert_eq!(back.status().state, State::TheirTurn);
}

#[test]
fn an_old_log_opens_the_game_as_it_is_now() {
    let (ann, bob, log) = opened_draughtagons();
    let moved = sent(ann.play(&log, "K7-K6"));
    let reply = sent(bob.play(&moved, "A5-A6"));
    ann.open(&reply).unwrap();
    for old in [&log, &moved] {
        let shown = ann.open_current(old);
        assert_eq!((shown.game().to_string(), notices(&shown)), (reply.clone(), vec!["old-message"]));
        assert_eq!(shown.status().state, State::YourTurn);
    }
}

#[test]
fn a_request_that_is_cut_anywhere_after_its_log_disputes_nothing() {
    let (ann, bob, log) = opened_draughtagons();
    let moved = ann.send(ann.play(&log, "K7-K6"));
    bob.open(&moved).unwrap();
    let request = sent(ann.change_to(&moved, "J7-J6"));
    let import = |person: &Person, text: &str| {
        let mut collection = Collection::new(pbm::games::ALL);
        collection.read("mail", text.as_bytes(), None).unwrap();
        block_on(person.player.import(&collection.finish().games)).unwrap();
    };
    for length in request.find("+rider").unwrap() + 1..request.find(",fin").unwrap() + 4 {
        let cut = &request[..length];
        assert_eq!(bob.open(cut).unwrap_err().kind(), "cut-off", "{cut}");
        import(&bob, cut);
        assert_eq!(news(&bob.status(&moved)), [""; 0], "{cut}");

        let beside_old = format!("{cut}\n\n{moved}");
        assert_eq!(pbm::transport::find(beside_old.as_bytes()).unwrap_err().kind(), "cut-off");
        let watcher = Person::with_key(3);
        import(&watcher, &beside_old);
        assert_eq!((watcher.newest(&moved), news(&watcher.status(&moved))), (moved.clone(), vec![]));
    }
    assert_eq!(bob.open(&request).unwrap().status().state.kind(), "takeback-to-decide");
}

#[test]
fn the_decider_and_a_watcher_are_told_what_became_of_a_takeback() {
    for (agrees, kind) in [(true, "takeback-granted"), (false, "takeback-turned-down")] {
        let (ann, bob, log) = opened_draughtagons();
        let moved = ann.send(ann.play(&log, "K7-K6"));
        bob.open(&moved).unwrap();
        let request = sent(ann.change_to(&moved, "J7-J6"));
        let asked = pasted(&request);
        bob.open(&request).unwrap();
        match agrees {
            true => block_on(bob.player.agree_takeback(&asked)).unwrap(),
            false => block_on(bob.player.refuse_takeback(&asked)).unwrap(),
        };
        assert_eq!(news(&bob.status(&log)), [kind]);
        let reply = sent(bob.play(&bob.newest(&log), "A5-A6"));
        let watcher = Person::with_key(3);
        let mut collection = Collection::new(pbm::games::ALL);
        collection.read("group", [moved, request, reply.clone()].join("\n").as_bytes(), None).unwrap();
        block_on(watcher.player.import(&collection.finish().games)).unwrap();
        assert_eq!(news(&watcher.status(&log)), [kind]);

        bob.open(&sent(ann.play(&reply, if agrees { "K8-J7" } else { "K8-K7" }))).unwrap();
        assert_eq!(news(&bob.status(&log)), [""; 0]);
    }
}
