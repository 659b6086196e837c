import random

from kiltis_domain.proof.hashing import digest, digest_of_two, keyed, keyed_by_number


def test_the_prepared_hashes_equal_the_plain_ones():
    chance = random.Random(0)
    for length in range(200):
        key, other = chance.randbytes(length), chance.randbytes(chance.randrange(300))
        assert digest_of_two("leaf")(key, other) == digest("leaf", key, other)
        salts = keyed_by_number(key, "salt")
        for number in (0, 1, chance.randrange(10**9)):
            assert salts(number) == keyed(key, "salt", number)
