-- For how many steps, counting this one, a seat is ready unless something happens to its side.
ALTER TABLE drafts ADD COLUMN ready_for INTEGER NOT NULL DEFAULT 0;
