package dev.geminitools.types;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

import dev.geminitools.support.AbstractGeminiTests;
import dev.geminitools.support.Applications;

class EdgeTypeTests extends AbstractGeminiTests {

	private static final String BEYOND_THE_MODEL = """
			entity | {'name':' '}              | /name: must not be blank | {'name':'Tea'}              | Tea nullnullnullnull
			draft  | {'id':1,'name':'Tea'}     | /id: must be null        | {'name':'Tea'}              | Draft[id=null, name=Tea]
			draft  | {'id':null}               | /name                    | {'id':null,'name':'Tea'}    | Draft[id=null, name=Tea]
			pet    | {'kind':'dog','name':' '} | /name: must not be blank | {'kind':'dog','name':'Rex'} | Dog[kind=null, name=Rex]
			team   | {'members':[],'lead':{'name':'Bo','team':'A'}} | /lead/team: is not allowed | {'members':[{'name':'Al'}],'lead':{'name':'Bo'}} | Team[members=[Member[name=Al, team=null]], lead=Member[name=Bo, team=null]]
			""";

	private static final String TIMES = """
			moment | {'at':'20300131'}      | ISO 8601    | {'at':'2030-01-31T09:30:00Z'} | Moment[at=2030-01-31T09:30:00Z]
			moment | {'at':'1893456000000'} | ISO 8601    | {'at':'1893456000'}           | Moment[at=2030-01-01T00:00:00Z]
			day    | {'day':'31.04.2030'}   | no such day | {'day':'30.04.2030'}          | Day[day=2030-04-30]
			legacy | {'at':'2030','zone':'UTC'}                 | ISO 8601          | {'at':'1893456000000','zone':'GMT'}               | 2030-01-01T00:00:00Z GMT
			legacy | {'at':'2030-02-31T10:00:00Z','zone':'UTC'} | /at: Cannot       | {'at':'2030-02-28T10:00:00+01:00','zone':'UTC'}   | 2030-02-28T09:00:00Z UTC
			legacy | {'at':'2030-01-31','zone':'Europe/Olso'}   | no such time zone | {'at':'2030-01-31','zone':'Europe/Oslo'}          | 2030-01-31T00:00:00Z Europe/Oslo
			""";

	private static final String OTHERS = """
			job        | {'state':'IN_PROGRESS','level':10,'counts':{}}  | in-progress | {'state':'in-progress','level':20,'counts':{'in-progress':1}} | Job[state=IN_PROGRESS, level=HIGH, counts={IN_PROGRESS=1}]
			job        | {'state':'UNKNOWN','level':'LOW','counts':{}}   | 10 or 20    | {'state':'UNKNOWN','level':10,'counts':{}} | Job[state=UNKNOWN, level=LOW, counts={}]
			price      | {'count':3.5,'amount':10.00}                    | /count      | {'count':3.0,'amount':10.00} | Price[count=3, amount=10.00]
			bill       | {'by':'Card','paid':{'iban':'NO93'}}            | /paid       | {'by':'Transfer','paid':{'iban':'NO93'}} | Bill[paid=Transfer[iban=NO93]]
			basket     | {'ratings':[{'n':1}],'best':{'a':{'stars':5}}}  | /ratings/0/stars | {'ratings':[{'stars':1}],'best':{'a':{'stars':5}}} | Basket[ratings=[Rating[stars=1]], best=a=Rating[stars=5]]
			basket     | {'ratings':[],'best':{'a':{'stars':9}}}         | /best/a/stars | {'ratings':[],'best':{'a':{'stars':5}}} | Basket[ratings=[], best=a=Rating[stars=5]]
			shelf      | {'counts':{'tea':1}}                            | /counts/tea | {'counts':{'TEA':1}} | Shelf[counts={Sku[code=TEA]=1}]
			documented | {'day':'2030-01-31','weekday':'FRIDAY','size':'size.s','switches':{}} | /weekday | {'day':'2030-01-31','weekday':'MONDAY','size':'size.s','switches':{}} | Documented[day=2030-01-31, weekday=MONDAY, size=SMALL, switches={}]
			documented | {'day':'2030-01-31','weekday':'MONDAY','size':'size.s','switches':{'a':'off'}} | /switches/a | {'day':'2030-01-31','weekday':'MONDAY','size':'size.s','switches':{'a':'on'}} | Documented[day=2030-01-31, weekday=MONDAY, size=SMALL, switches={a=on}]
			""";

	@ParameterizedTest
	@EnumSource
	void constraintOnWhatTheModelCannotSetHoldsNothingBack(Route route) {
		assertCorrected(route, BEYOND_THE_MODEL);
	}

	@ParameterizedTest
	@EnumSource
	void textIsNeverReadAsAnotherTime(Route route) {
		assertCorrected(route, TIMES);
	}

	@ParameterizedTest
	@EnumSource
	void whatIsShownBindsWhole(Route route) {
		assertCorrected(route, OTHERS);
	}

	private void assertCorrected(Route route, String table) {
		Applications.against(this.gemini)
			.withBean(EdgeTakers.class)
			.run((context) -> route.assertCorrected(context, this.gemini, table));
	}

}
