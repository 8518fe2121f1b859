//! The secret that moves a seat, and what pbm makes of one in a message.

use pbm::games::{ALL, WINDMILLS};
use pbm::player::SeatPlace;
use pbm::transport::{FindError, ReceiveError, Warning, receive};
use pollster::block_on;

use crate::common::games::{invitation, key};
use crate::common::person::{Person, key_text, pasted, refusal, sent, table};

const PAGE: &str = "https://example.org/pbm.html";

fn link_of(person: &Person) -> String {
    block_on(person.player.seat_link(PAGE)).unwrap()
}

fn wrapped(text: &str, width: usize, between: &str) -> String {
    text.as_bytes().chunks(width).map(String::from_utf8_lossy).collect::<Vec<_>>().join(between)
}

#[test]
fn the_link_and_the_newest_message_bring_a_game_with_sealed_dice_back() {
    let (ann, bob, logs) = table(&invitation(&WINDMILLS, 1), &["A1", "E6"]);
    let link = link_of(&ann);
    assert_eq!(link, format!("{PAGE}#{}", key_text(1)));
    let copies = [wrapped(&link, 30, "\r\n> "), wrapped(&link, 50, "=\n"), link.replace('#', "%23"), link];
    for copy in copies {
        let phone = Person::new();
        assert_eq!(block_on(phone.player.add_seat(copy.as_bytes())).unwrap(), SeatPlace::ForNewGames);
        bob.open(&sent(phone.play(&logs[2], "A6"))).unwrap();
    }
}

#[test]
fn a_seat_from_a_link_plays_its_games_and_leaves_new_ones_to_the_key_that_was_here() {
    let (ann, _, logs) = table(&invitation(&WINDMILLS, 1), &["A1", "E6"]);
    let (laptop, link) = (Person::with_key(3), link_of(&ann));
    let offer = block_on(laptop.player.examine_seat(link.as_bytes())).unwrap();
    assert_eq!((offer.key, offer.is_known, offer.place), (key(1).public(), false, SeatPlace::Beside));
    assert_eq!(refusal(laptop.play(&logs[2], "A6")), "not-your-seat");

    block_on(laptop.player.add_seat(link.as_bytes())).unwrap();
    assert!(block_on(laptop.player.examine_seat(link.as_bytes())).unwrap().is_known);
    assert_eq!(block_on(laptop.player.own_key()).unwrap().0, key(3).public());
    assert_eq!(link_of(&laptop), format!("{PAGE}#{}", key_text(3)));
    let answer = sent(laptop.play(&logs[2], "A6"));

    // While that game goes on, the laptop's own link has to carry both keys.
    let tablet = Person::new();
    block_on(tablet.player.add_seat(link_of(&laptop).as_bytes())).unwrap();
    assert_eq!(block_on(tablet.player.public_keys()).unwrap(), [key(3).public(), key(1).public()]);
    laptop.resign(&answer).unwrap();
    assert_eq!(link_of(&laptop), format!("{PAGE}#{}", key_text(3)));
}

#[test]
fn a_name_comes_with_the_link_unless_it_is_cut_or_one_is_there() {
    let ann = Person::with_key(1);
    block_on(ann.player.set_own_name("Zoë O'Neil")).unwrap();
    let link = link_of(&ann);
    let name_after = |person: Person, text: &str| {
        block_on(person.player.add_seat(text.as_bytes())).unwrap();
        block_on(person.player.own_name()).unwrap()
    };
    for person in [Person::new(), Person::with_key(2)] {
        assert_eq!(name_after(person, &wrapped(&link, 30, "\r\n> ")).as_deref(), Some("Zoë O'Neil"));
    }
    assert_eq!(name_after(Person::new(), &link[..link.len() - 6]), None);
    let named = Person::new();
    block_on(named.player.set_own_name("Zed")).unwrap();
    assert_eq!(name_after(named, &link).as_deref(), Some("Zed"));
}

#[test]
fn a_secret_that_is_cut_or_mistyped_is_refused() {
    let secret = key_text(1);
    for text in [secret[..secret.len() - 1].to_owned(), secret.replacen("01", "02", 1), String::new()] {
        assert_eq!(block_on(Person::new().player.add_seat(text.as_bytes())).unwrap_err().kind(), "bad-key");
    }
}

#[test]
fn a_secret_in_a_message_is_warned_of_and_talk_of_one_is_not() {
    let (ann, _, logs) = table(&invitation(&WINDMILLS, 1), &["A1"]);
    let link = link_of(&ann);
    for secret in [link.replace('-', "-\n> "), wrapped(&link, 60, "\n"), link] {
        let alone = receive(secret.as_bytes(), None, ALL).unwrap_err();
        assert!(matches!(alone, ReceiveError::Find(FindError::Secret)), "{alone}");
        assert_eq!(pasted(&format!("{}\n\n{secret}\n{secret}", logs[1])).warnings, [Warning::Secret]);
    }
    assert_eq!(pasted(&format!("Never send the pbm-secret-key-... line! {}", logs[1])).warnings, []);
}
