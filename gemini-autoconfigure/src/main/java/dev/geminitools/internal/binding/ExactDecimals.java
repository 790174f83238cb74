package dev.geminitools.internal.binding;

import java.math.BigDecimal;

import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.util.JsonParserDelegate;

/**
 * Gives an untyped decimal as a {@code BigDecimal} where a {@code Double} would be
 * another number.
 */
final class ExactDecimals extends JsonParserDelegate {

	ExactDecimals(JsonParser parser) {
		super(parser);
	}

	@Override
	public NumberTypeFP getNumberTypeFP() {
		return exceedsDouble() ? NumberTypeFP.BIG_DECIMAL : super.getNumberTypeFP();
	}

	@Override
	public Number getNumberValue() {
		return exceedsDouble() ? getDecimalValue() : super.getNumberValue();
	}

	// Jackson buffers the members before a subtype's id through this method.
	@Override
	public Object getNumberValueDeferred() {
		return exceedsDouble() ? getDecimalValue() : super.getNumberValueDeferred();
	}

	private boolean exceedsDouble() {
		if (!hasToken(JsonToken.VALUE_NUMBER_FLOAT)) {
			return false;
		}
		BigDecimal exact = new BigDecimal(getString());
		double near = exact.doubleValue();
		return Double.isFinite(near) && BigDecimal.valueOf(near).compareTo(exact) != 0;
	}

}
