//! Every hash of the format.

use super::digest::{Hash, Link, Salt, hash, number, or_empty};
use super::key::SecretKey;
use super::seat::{Seat, Signer};

/// The index of a dice chain's secret end. With the anchor, link 0, that makes 2,048 links.
const LAST_LINK: usize = 2047;

pub fn start(id: &Hash, anchor: Option<&Link>) -> Hash {
    hash("pbm1 start", &[id, or_empty(anchor)])
}

pub(super) fn extend(head: &Hash, entry: &str, link: Option<&Link>, newcomer: Option<&Signer>) -> Hash {
    match newcomer {
        None => hash("pbm1 entry", &[head, entry.as_bytes(), or_empty(link)]),
        Some(guest) => hash(
            "pbm1 seat",
            &[
                head,
                entry.as_bytes(),
                or_empty(link),
                &guest.key.0,
                or_empty(guest.salt.as_ref()),
                or_empty(guest.links.first()),
            ],
        ),
    }
}

fn first_half(hash: Hash) -> Link {
    std::array::from_fn(|index| hash[index])
}

/// Link `index - 1`, from link `index`.
pub fn link_before(link: &Link, id: &Hash, seat: Seat, index: usize) -> Link {
    first_half(hash("pbm1 link", &[id, &[seat as u8], &number(index), link]))
}

pub fn secret_link(key: &SecretKey, id: &Hash, salt: &Salt, seat: Seat, index: usize) -> Link {
    let end = first_half(hash("pbm1 secret", &[&key.to_bytes(), id, salt]));
    (index + 1..=LAST_LINK).rev().fold(end, |link, index| link_before(&link, id, seat, index))
}

/// Links 0 to `index`, from link `index`.
pub fn links_up_to(newest: Option<Link>, id: &Hash, seat: Seat, index: usize) -> Vec<Link> {
    let Some(newest) = newest else { return Vec::new() };
    let mut links = vec![newest; index + 1];
    for index in (1..=index).rev() {
        links[index - 1] = link_before(&links[index], id, seat, index);
    }
    links
}
