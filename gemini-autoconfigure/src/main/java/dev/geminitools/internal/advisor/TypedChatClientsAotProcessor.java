package dev.geminitools.internal.advisor;

import org.springframework.beans.factory.aot.BeanFactoryInitializationAotContribution;
import org.springframework.beans.factory.aot.BeanFactoryInitializationAotProcessor;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;

/**
 * Generates the classes of {@link TypedChatClients} at build time, since a native image
 * cannot define any.
 */
class TypedChatClientsAotProcessor implements BeanFactoryInitializationAotProcessor {

	@Override
	public BeanFactoryInitializationAotContribution processAheadOfTime(ConfigurableListableBeanFactory beanFactory) {
		return (generation, code) -> TypedChatClients.FORWARDED
			.forEach((type) -> ForwardingProxies.prepareAheadOfTime(type, generation.getRuntimeHints().reflection()));
	}

}
