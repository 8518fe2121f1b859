//! Where a league's mail goes: where the league's own went.

use super::pairing_row::PairingRow;
use super::table::Table;
use crate::player::Contacts;
use crate::transport::is_plain_address;

impl Table {
    fn list(&self) -> Option<&str> {
        self.keeping.list.as_deref().filter(|list| is_plain_address(list))
    }

    fn address_of<'a>(&self, member: usize, contacts: &'a Contacts) -> Option<&'a str> {
        let known = |key| contacts.email_of(key).or(contacts.sign_up_address_of(key));
        self.keys_of(member).filter_map(known).last()
    }

    /// For the first mail of one of the reader's pairings.
    pub(crate) fn recipient_of<'a>(&'a self, row: &PairingRow, contacts: &'a Contacts) -> Option<&'a str> {
        let opponent = row.pairing.members[row.pairing.side_of(self.own_member()?)?.other().index()];
        self.list().or(self.address_of(opponent, contacts))
    }

    /// For a mail to everyone: the league's list, or where the organiser sent the league unless that is one member, or
    /// else each other member whose address is known.
    pub(crate) fn recipients(&self, contacts: &Contacts) -> Vec<String> {
        let others = (0..self.roster.members.len()).filter(|&member| Some(member) != self.own_member());
        let members: Vec<&str> = others.filter_map(|member| self.address_of(member, contacts)).collect();
        let is_for_all =
            |to: &&str| is_plain_address(to) && !members.iter().any(|it| it.eq_ignore_ascii_case(to));
        let for_all = self.list().or(self.keeping.sent_to.as_deref().filter(is_for_all));
        for_all.map_or(members, |address| vec![address]).into_iter().map(str::to_owned).collect()
    }
}
