//! What a body rests against.

use crate::geometry::magnitude;
use crate::geometry::tolerance::SAME_DIRECTION;
use crate::neighbourhood::{Neighbourhood, Touch, alike, bearing};
use crate::order::sort_by;
use crate::pool::List;
use crate::report::Contact;

/// One contact for each surface of each body or cell that would block the mover where it is.
pub(crate) fn touching(near: &mut Neighbourhood<'_>) -> List<Contact> {
    let (at, mut contacts) = (near.mover.placed.pose.at, List::new());
    let mut touches = std::mem::take(&mut near.work.candidates);
    near.touches(at, &mut touches);
    // A face that ends here counts only if the surface has no better: it may be the next body's very corner.
    let has_footing = |near: &Neighbourhood<'_>, touch: &Touch| {
        let face = near.face(touch);
        face.offset(at, face.zone()).is_some_and(|offset| offset.footing > face.zone())
    };
    for touch in touches.iter().filter(|touch| touch.is_exact()) {
        let is_better = |other: &Touch| other.is_exact() && alike(other, touch) && has_footing(near, other);
        if has_footing(near, touch)
            || (!touches.iter().any(is_better) && near.sweep(at, touch.normal * -near.margin()).hit.is_some())
        {
            near.face(touch).each_contact(at, touch.normal, &mut contacts.items);
        }
    }
    near.work.candidates = touches;
    let key = |contact: &Contact| (contact.body, contact.cell, bearing(contact.normal, near.up));
    sort_by(&mut contacts, |a, b| key(a).cmp(&key(b)).then(a.point.x.total_cmp(&b.point.x)));
    contacts
        .items
        .dedup_by(|a, b| (a.body, a.cell) == (b.body, b.cell) && magnitude(a.normal - b.normal) <= SAME_DIRECTION);
    contacts
}
