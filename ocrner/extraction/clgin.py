import numpy as np


def evidence(book):
    return np.zeros(len(book.tokens))
