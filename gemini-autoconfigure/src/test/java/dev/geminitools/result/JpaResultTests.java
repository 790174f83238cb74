package dev.geminitools.result;

import java.util.ArrayList;
import java.util.List;

import javax.sql.DataSource;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import jakarta.persistence.ElementCollection;
import jakarta.persistence.Entity;
import jakarta.persistence.EntityManager;
import jakarta.persistence.FetchType;
import jakarta.persistence.Id;
import jakarta.persistence.ManyToOne;
import org.hibernate.Hibernate;
import org.hibernate.proxy.HibernateProxy;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.springframework.ai.tool.annotation.Tool;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.hibernate.autoconfigure.HibernateJpaAutoConfiguration;
import org.springframework.boot.jdbc.autoconfigure.DataSourceAutoConfiguration;
import org.springframework.boot.persistence.autoconfigure.EntityScan;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import org.springframework.boot.transaction.autoconfigure.TransactionAutoConfiguration;
import org.springframework.context.annotation.Configuration;
import org.springframework.data.domain.Page;
import org.springframework.data.domain.PageRequest;
import org.springframework.data.domain.ScrollPosition;
import org.springframework.data.domain.Sort;
import org.springframework.data.domain.Window;
import org.springframework.data.jpa.repository.JpaRepository;
import org.springframework.data.jpa.repository.config.EnableJpaRepositories;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.transaction.annotation.Transactional;

import static org.assertj.core.api.Assertions.assertThat;

@ExtendWith(OutputCaptureExtension.class)
class JpaResultTests extends AbstractResultTests {

	@ParameterizedTest
	@EnumSource
	void repositoriesResultsAreSentAsTheirData(Route route, CapturedOutput log) {
		application("spring.jpa.hibernate.ddl-auto=create-drop")
			.withConfiguration(AutoConfigurations.of(DataSourceAutoConfiguration.class,
					HibernateJpaAutoConfiguration.class, TransactionAutoConfiguration.class))
			.withUserConfiguration(Persistence.class)
			.withBean(Desk.class)
			.run((context) -> {
				Guests guests = context.getBean(Guests.class);
				Desk desk = context.getBean(Desk.class);
				guests.saveAll(List.of(new Guest(1, "Ada"), new Guest(2, "Bob"), new Guest(3, "Cy")));

				assertThat(resultOf(route, context, "guests", desk)).isEqualTo(json("""
						{'content':[{'id':3,'name':'Cy'}],'number':1,'size':2,'last':true,
						'totalElements':3,'totalPages':2}"""));
				assertThat(resultOf(route, context, () -> guests.findFirst1ByOrderById(ScrollPosition.keyset())))
					.isEqualTo(json("{'content':[{'id':1,'name':'Ada'}],'last':false}"));
				assertThat(resultOf(route, context, () -> guests.findNamedById(2))).isEqualTo(json("{'name':'Bob'}"));

				String error = errorOf(resultOf(route, context, "book", desk));
				assertThat(error).startsWith(UNWRITTEN).doesNotContain("Booking", "session");
				assertThat(context.getBean(Bookings.class).count()).isOne();
				assertThat(log.getAll().lines().filter((line) -> line.contains(idIn(error)))).singleElement()
					.asString()
					.contains("Tool 'book'", "property 'extras'", "Fetch it inside the transaction");

				assertThat(resultOf(route, context, "booking", desk))
					.isEqualTo(json("{'id':1,'guest':{'name':'Ada'},'extras':['breakfast']}"));

				JdbcTemplate jdbc = new JdbcTemplate(context.getBean(DataSource.class));
				assertThat(errorOf(resultOf(route, context, () -> jdbc.queryForList("select secret from nowhere"))))
					.matches(INTERNAL_ERROR);
				for (Object handle : List.of(guests, context.getBean(EntityManager.class), jdbc, desk)) {
					assertThat(errorOf(resultOf(route, context, () -> handle))).startsWith(UNWRITTEN);
				}
			});
	}

	@Configuration(proxyBeanMethods = false)
	@EntityScan
	@EnableJpaRepositories(considerNestedRepositories = true)
	static class Persistence {

	}

	@Entity(name = "Guest")
	static class Guest {

		@Id
		public long id;

		public String name;

		@JsonIgnore
		public String passwordHash = "secret";

		Guest() {
		}

		Guest(long id, String name) {
			this.id = id;
			this.name = name;
		}

	}

	@Entity(name = "Booking")
	static class Booking {

		@Id
		public long id;

		@ManyToOne(fetch = FetchType.LAZY)
		@JsonIgnoreProperties("id")
		public Guest guest;

		@ElementCollection
		public List<String> extras = new ArrayList<>();

	}

	interface Named {

		String getName();

	}

	interface Guests extends JpaRepository<Guest, Long> {

		Window<Guest> findFirst1ByOrderById(ScrollPosition position);

		Named findNamedById(long id);

	}

	interface Bookings extends JpaRepository<Booking, Long> {

	}

	static class Desk {

		private final Guests guests;

		private final EntityManager entities;

		Desk(Guests guests, EntityManager entities) {
			this.guests = guests;
			this.entities = entities;
		}

		@Tool(description = "Lists guests")
		Page<Guest> guests() {
			return this.guests.findAll(PageRequest.of(1, 2, Sort.by("id")));
		}

		@Transactional
		@Tool(description = "Books")
		Booking book() {
			Booking booking = new Booking();
			booking.id = 1;
			booking.guest = this.guests.getReferenceById(1L);
			booking.extras.add("breakfast");
			this.entities.persist(booking);
			this.entities.flush();
			this.entities.clear();
			return this.entities.find(Booking.class, 1L);
		}

		@Transactional
		@Tool(description = "Shows a booking")
		Booking booking() {
			Booking booking = this.entities.find(Booking.class, 1L);
			assertThat(booking.guest).isInstanceOf(HibernateProxy.class);
			Hibernate.initialize(booking.guest);
			Hibernate.initialize(booking.extras);
			return booking;
		}

	}

}
